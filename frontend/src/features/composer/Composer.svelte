<script lang="ts">
  import ArrowUp from '@lucide/svelte/icons/arrow-up';
  import Columns3 from '@lucide/svelte/icons/columns-3';
  import Square from '@lucide/svelte/icons/square';
  import { untrack } from 'svelte';
  import Attachments from '$features/images/Attachments.svelte';
  import { acceptImages } from '$features/images/attach';
  import { modes } from '$features/modes/modes.svelte';
  import { project } from '$features/project/project.svelte';
  import { draft } from '$features/session/draft.svelte';
  import { session } from '$features/session/session.svelte';
  import { slash } from '$features/session/slash.svelte';
  import { settings } from '$features/settings/settings.svelte';
  import type { Delivery } from '$lib/backend';
  import { commands } from '$lib/commands.svelte';
  import { t } from '$lib/i18n';
  import { shortcutLabel } from '$lib/shortcut';
  import Button from '$lib/ui/Button.svelte';
  import IconButton from '$lib/ui/IconButton.svelte';
  import Note from '$lib/ui/Note.svelte';
  import CommandUsage from './CommandUsage.svelte';
  import MessageField from './MessageField.svelte';
  import ModeMenu from './ModeMenu.svelte';
  import { namesResource } from './pieces';

  const queueKeys = shortcutLabel('Alt+Enter');
  const written = $derived(draft.text.trim() !== '');
  const waitsForServer = $derived(
    draft.sending && (namesResource(draft.text) || draft.text.startsWith('/mcp__')),
  );
  const model = $derived(settings.modelReady ? settings.value('llm.model') : t('No model'));
  const [placeholder, action] = $derived.by(() => {
    if (slash.isCommand(draft.text)) return ['', t('Run the command')];
    if (session.question) return [t('Answer the question'), t('Send answer')];
    if (modes.executing) return [t('Guidance for the step in hand'), t('Steer')];
    if (session.running)
      return [t('Enter steers the next step, {keys} queues', { keys: queueKeys }), t('Steer')];
    if (modes.mode === 'execute')
      return [t('A message starts the task, as guidance for its next step'), t('Send')];
    if (modes.mode === 'plan')
      return [
        modes.task ? t('Say what to change in the plan') : t('Describe what to plan. No code is changed.'),
        t('Send'),
      ];
    return [t('Ask, @ for files, / for commands'), t('Send')];
  });

  function send(delivery: Delivery): void {
    if (!written || session.elsewhere) return;
    if (settings.modelReady || session.running || slash.isCommand(draft.text)) void session.send(delivery);
    else commands.run('setup.open');
    draft.wantsFocus = true;
  }

  function stop(): void {
    void session.stop();
    draft.wantsFocus = true;
  }

  $effect(() => {
    const { demoPrompt } = project.info;
    const fresh = session.feed?.loaded && session.transcript.entries.length === 0;
    if (demoPrompt && fresh) untrack(() => (draft.text ||= demoPrompt));
  });
</script>

{#if draft.failure}<Note tone="danger">{t('Not sent. {reason}', { reason: draft.failure })}</Note>{/if}
<div
  class="bg-raised border-line-strong has-[textarea:focus]:border-accent relative rounded-lg border normal-nums data-dropping:border-accent data-dropping:border-dashed"
  {@attach acceptImages}
>
  <Attachments />
  <CommandUsage />
  <MessageField {placeholder} onsend={send} />
  <div class="flex items-center gap-1 p-1.5">
    <button
      type="button"
      class="text-muted hover:bg-hover hover:text-ink h-6 min-w-10 shrink-1000 truncate rounded-sm px-1.5 text-sm"
      title={t('Change the model ({model})', { model })}
      onclick={() => commands.run('model.choose')}
    >
      {model}
    </button>
    <ModeMenu />
    <span class="flex-1"></span>
    {#if !session.feed?.active && modes.mode === 'work'}
      <IconButton icon={Columns3} label={t('Best of N…')} onclick={() => commands.run('contest.start')} />
    {/if}
    {#if session.running && written}
      <Button
        variant="quiet"
        title={t('Send after this run ({keys})', { keys: queueKeys })}
        onclick={() => send('queue')}
      >
        {t('verb|Queue')}
      </Button>
    {/if}
    {#if session.running || waitsForServer}
      <Button class="w-7 px-0!" aria-label={t('Stop')} title={t('Stop (Esc)')} onclick={stop}>
        <Square size={10} fill="currentColor" />
      </Button>
    {/if}
    <Button
      variant="primary"
      class="w-7 px-0!"
      aria-label={action}
      title={t('{action} (Enter)', { action })}
      disabled={!written || draft.sending || session.elsewhere}
      onclick={() => send('steer')}
    >
      <ArrowUp size={15} />
    </Button>
  </div>
</div>
