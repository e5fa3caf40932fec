<script lang="ts">
  import Undo2 from '@lucide/svelte/icons/undo-2';
  import X from '@lucide/svelte/icons/x';
  import { commands, keysOf, shortcutsOf, type Command } from '$lib/commands.svelte';
  import { t } from '$lib/i18n';
  import { messageOf } from '$lib/notices.svelte';
  import { shortcutOf } from '$lib/shortcut';
  import IconButton from '$lib/ui/IconButton.svelte';
  import { isUsable, rebind } from './bindings';

  const { command }: { command: Command } = $props();

  let button: HTMLButtonElement;
  let recording = $state(false);
  let problem = $state('');

  const { id, title } = $derived(command);
  const keys = $derived(keysOf(command));
  const isRebound = $derived(commands.rebound.has(id));
  const rivals = $derived(
    shortcutsOf(command)
      .flatMap((shortcut) => commands.boundTo(shortcut))
      .filter((other) => other.id !== id && (isRebound || commands.rebound.has(other.id))),
  );

  function change(shortcut: string | undefined): void {
    stop();
    button.focus();
    rebind(id, shortcut).catch((reason: unknown) => (problem = messageOf(reason)));
  }

  function stop(): void {
    recording = false;
    problem = '';
  }

  function record(event: KeyboardEvent): void {
    const pressed = shortcutOf(event);
    if (!recording || !pressed || /^(Shift\+)?Tab$/.test(pressed)) return;
    event.preventDefault();
    event.stopPropagation();
    if (pressed === 'Escape') stop();
    else if (isUsable(pressed)) change(pressed);
    else problem = t('Hold Ctrl, Alt or Cmd with that key, or use a function key.');
  }

  function start(): void {
    // WebKit does not focus a button that is clicked.
    button.focus();
    recording = true;
  }
</script>

<li class="hover:bg-hover group/row rounded-md px-2">
  <div class="flex min-h-7 items-center gap-1">
    <span class="min-w-0 flex-1 truncate" title={id}>{title}</span>
    <button
      bind:this={button}
      type="button"
      aria-label={t('Change the shortcut of {title}: {keys}', { title, keys: keys || t('shortcut|None') })}
      class={[
        'h-5.5 shrink-0 rounded-sm border px-1.5 text-xs',
        recording || isRebound ? 'border-accent text-accent' : 'text-muted hover:border-line-strong',
        keys || recording ? 'bg-chrome' : 'border-transparent',
      ]}
      onclick={start}
      onkeydown={record}
      onblur={stop}
    >
      {recording ? t('Press the keys…') : keys || t('shortcut|None')}
    </button>
    <span
      class={[
        'flex w-6 shrink-0',
        !isRebound && 'opacity-0 group-focus-within/row:opacity-100 group-hover/row:opacity-100',
      ]}
    >
      {#if isRebound}
        <IconButton
          icon={Undo2}
          label={t('Reset the shortcut of {title}', { title })}
          onclick={() => change(undefined)}
        />
      {:else if keys && !command.handledByField}
        <IconButton
          icon={X}
          label={t('Remove the shortcut of {title}', { title })}
          onclick={() => change('')}
        />
      {/if}
    </span>
  </div>
  {#if problem}
    <p role="alert" class="text-danger pb-1 text-sm">{problem}</p>
  {:else if rivals.length > 0}
    <p role="status" class="text-warning pb-1 text-sm">
      {t('These keys are also those of: {others}', { others: rivals.map((other) => other.title).join(', ') })}
    </p>
  {/if}
</li>
