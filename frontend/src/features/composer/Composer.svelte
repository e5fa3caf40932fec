<script lang="ts">
  import ArrowUp from '@lucide/svelte/icons/arrow-up';
  import Square from '@lucide/svelte/icons/square';
  import { tick, untrack } from 'svelte';
  import Attachments from '$features/images/Attachments.svelte';
  import { acceptImages } from '$features/images/attach';
  import { project } from '$features/project/project.svelte';
  import { draft } from '$features/session/draft.svelte';
  import { session } from '$features/session/session.svelte';
  import { slash } from '$features/session/slash.svelte';
  import { settings } from '$features/settings/settings.svelte';
  import type { Delivery } from '$lib/backend';
  import { commands } from '$lib/commands.svelte';
  import { shortcutLabel } from '$lib/shortcut';
  import Button from '$lib/ui/Button.svelte';
  import Note from '$lib/ui/Note.svelte';
  import CommandList from './CommandList.svelte';
  import { Completion } from './completion.svelte';
  import { isPlainEnter } from './keys';
  import ModeMenu from './ModeMenu.svelte';

  const listId = $props.id();
  const completion = new Completion();
  let field = $state<HTMLTextAreaElement>();

  const written = $derived(draft.text.trim() !== '');
  const model = $derived(settings.modelReady ? settings.value('llm.model') : 'No model');
  const [placeholder, action] = $derived.by(() => {
    if (slash.isCommand(draft.text)) return ['', 'Run the command'];
    if (session.question) return ['Answer the question', 'Send answer'];
    if (session.running) return [`Enter steers the next step, ${shortcutLabel('Alt+Enter')} queues`, 'Steer'];
    return ['Ask, describe a change, or / for commands', 'Send'];
  });

  function send(delivery: Delivery): void {
    if (!written || session.elsewhere) return;
    if (settings.modelReady || session.running || slash.isCommand(draft.text)) void session.send(delivery);
    else commands.run('setup.open');
    field?.focus();
  }

  function onkeydown(event: KeyboardEvent): void {
    if (completion.handleKey(event) || !isPlainEnter(event)) return;
    event.preventDefault();
    send(event.altKey ? 'queue' : 'steer');
  }

  function stop(): void {
    void session.stop();
    field?.focus();
  }

  $effect(() => {
    const { demoPrompt } = project.info;
    const fresh = session.feed?.loaded && session.transcript.entries.length === 0;
    if (demoPrompt && fresh) untrack(() => (draft.text ||= demoPrompt));
  });

  $effect(() => {
    if (!draft.wantsFocus) return;
    // The panel may only now be opening.
    void tick().then(() => field?.focus());
    draft.wantsFocus = false;
  });
</script>

{#if draft.failure}<Note tone="danger">Not sent. {draft.failure}</Note>{/if}
<div
  class="bg-raised border-line-strong has-[textarea:focus]:border-accent relative rounded-lg border normal-nums data-dropping:border-accent data-dropping:border-dashed"
  {@attach acceptImages}
>
  <Attachments />
  {#if completion.active}<CommandList id={listId} {completion} />{/if}
  <!-- An unseen copy of the text gives the field its height. -->
  <div class="relative">
    <div
      class="invisible max-h-[35vh] min-h-13 overflow-hidden px-3 pt-2.5 wrap-break-word whitespace-pre-wrap"
      aria-hidden="true"
    >
      {`${draft.text} `}
    </div>
    <textarea
      bind:this={field}
      bind:value={draft.text}
      class="absolute inset-0 size-full resize-none px-3 pt-2.5 outline-none"
      aria-label="Message to the agent"
      aria-autocomplete="list"
      aria-controls={completion.active && listId}
      aria-activedescendant={completion.active && `${listId}-${completion.index}`}
      onfocus={() => (completion.focused = true)}
      onblur={() => (completion.focused = false)}
      oninput={() => completion.reset()}
      {placeholder}
      {onkeydown}></textarea>
  </div>
  <div class="flex items-center gap-1 p-1.5">
    <button
      type="button"
      class="text-muted hover:bg-hover hover:text-ink h-6 min-w-10 shrink-1000 truncate rounded-sm px-1.5 text-sm"
      title="Change the model ({model})"
      onclick={() => commands.run('model.choose')}
    >
      {model}
    </button>
    <ModeMenu />
    <span class="flex-1"></span>
    {#if session.running && written}
      <Button
        variant="quiet"
        title="Send after this run ({shortcutLabel('Alt+Enter')})"
        onclick={() => send('queue')}
      >
        Queue
      </Button>
    {/if}
    {#if session.running}
      <Button class="w-7 px-0!" aria-label="Stop" title="Stop (Esc)" onclick={stop}>
        <Square size={10} fill="currentColor" />
      </Button>
    {/if}
    <Button
      variant="primary"
      class="w-7 px-0!"
      aria-label={action}
      title="{action} (Enter)"
      disabled={!written || draft.sending || session.elsewhere}
      onclick={() => send('steer')}
    >
      <ArrowUp size={15} />
    </Button>
  </div>
</div>
