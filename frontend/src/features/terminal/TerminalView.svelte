<script lang="ts">
  import SquareTerminal from '@lucide/svelte/icons/square-terminal';
  import TriangleAlert from '@lucide/svelte/icons/triangle-alert';
  import { onMount, untrack } from 'svelte';
  import { settings } from '$features/settings/settings.svelte';
  import { scale } from '$features/workbench/scale.svelte';
  import { commands, keysOf } from '$lib/commands.svelte';
  import { t } from '$lib/i18n';
  import Button from '$lib/ui/Button.svelte';
  import CommandMenu from '$lib/ui/CommandMenu.svelte';
  import EmptyState from '$lib/ui/EmptyState.svelte';
  import Loading from '$lib/ui/Loading.svelte';
  import { plainInput } from './keys';
  import { hasFailed, stateOf } from './labels';
  import { terminals } from './terminals.svelte';

  const groups = [
    ['terminal.copy', 'terminal.paste', 'terminal.selectAll'],
    ['terminal.sendToAgent'],
    ['terminal.clear', 'terminal.kill'],
  ];
  const titles = {
    'terminal.copy': t('Copy'),
    'terminal.paste': t('Paste'),
    'terminal.selectAll': t('Select All'),
    'terminal.sendToAgent': t('Send to Agent'),
  };
  const hintId = $props.id();

  let frame = $state<HTMLElement>();
  /** What was typed while the screen loaded. Without it, a command would run with its start missing. */
  let typedAhead = '';

  const { active, screen, problem, starting } = $derived(terminals);
  const focusScreen = (): void => screen?.terminal.focus();

  function onkeydown(event: KeyboardEvent): void {
    const input = event.target === frame && !problem && (starting || active) && plainInput(event);
    if (!input) return;
    event.preventDefault();
    typedAhead += input;
  }

  function showScreen(host: HTMLElement): (() => void) | undefined {
    const shown = screen;
    if (!shown) return undefined;
    const { terminal } = shown;
    const detach = untrack(() => shown.attach(host));
    const noteSelection = (): void => void (terminals.hasSelection = terminal.hasSelection());
    const listener = terminal.onSelectionChange(noteSelection);
    noteSelection();
    terminal.textarea?.setAttribute('aria-describedby', hintId);
    // The frame holds the focus while the screen loads.
    if (document.activeElement === frame) terminal.focus();
    if (typedAhead) terminal.input(typedAhead);
    typedAhead = '';
    return () => {
      const hadFocus = host.contains(document.activeElement);
      listener.dispose();
      detach();
      if (hadFocus) frame?.focus();
    };
  }

  onMount(() => void terminals.ensure());
  $effect(() => {
    if (problem) typedAhead = '';
  });
  $effect(() => {
    if (active && !screen && !problem) void terminals.prepareScreen(active.id);
  });
  $effect(() => {
    const fontSize = Number(settings.value('terminal.fontSize')) * scale.factor;
    screen?.configure(fontSize, settings.value('terminal.screenReader') === 'true');
  });
</script>

<!-- svelte-ignore a11y_no_static_element_interactions (it only stands in for the screen) -->
<div
  bind:this={frame}
  data-autofocus
  data-terminal
  tabindex="-1"
  class="flex h-full flex-col outline-none"
  onfocus={focusScreen}
  {onkeydown}
>
  {#if problem}
    <EmptyState icon={TriangleAlert} title={t('The terminal could not be started')} detail={problem}>
      <Button onclick={() => terminals.ensure()}>{t('Try again')}</Button>
    </EmptyState>
  {:else if active}
    <CommandMenu
      label={t('Terminal')}
      {groups}
      {titles}
      anchor={() => screen?.terminal.textarea}
      onclose={focusScreen}
    >
      <div class="ml-3 h-full overflow-hidden pt-1 normal-nums" {@attach showScreen}></div>
    </CommandMenu>
    <p id={hintId} hidden>
      {t('Press {keys} to leave the terminal.', { keys: keysOf(commands.find('focus.next')) })}
    </p>
    {#if stateOf(active)}
      <div class="flex h-8 shrink-0 items-center gap-2 border-t pr-1 pl-3 text-sm">
        <p role="status" class={['flex-1 truncate', hasFailed(active) ? 'text-danger' : 'text-muted']}>
          {stateOf(active)}
        </p>
        <Button class="h-6!" onclick={() => commands.run('terminal.kill')}>
          {active.state === 'running' ? t('Stop the job') : t('Close the tab')}
        </Button>
      </div>
    {/if}
  {:else if starting}
    <Loading label={t('Starting the shell')} />
  {:else}
    <EmptyState
      icon={SquareTerminal}
      title={t('No terminal is open')}
      detail={t('Your shells and the agent’s background jobs appear here.')}
    >
      <Button onclick={() => commands.run('terminal.new')}>{t('New Terminal')}</Button>
    </EmptyState>
  {/if}
</div>
