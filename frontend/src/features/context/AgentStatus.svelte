<script lang="ts">
  import { modes } from '$features/modes/modes.svelte';
  import { latestOf } from '$features/session/entries';
  import { session } from '$features/session/session.svelte';
  import { commands } from '$lib/commands.svelte';
  import { t } from '$lib/i18n';
  import Meter from './Meter.svelte';

  const item = 'hover:bg-hover hover:text-ink flex h-full items-center px-2 whitespace-nowrap';

  const { size, entries } = $derived(session.transcript);
  const [label, dot] = $derived.by(() => {
    if (session.elsewhere) return [t('Running elsewhere'), 'bg-accent'];
    if (session.permission) return [t('Needs permission'), 'bg-warning'];
    if (session.question) return [t('Needs an answer'), 'bg-warning'];
    if (session.running) return [t('Working'), 'bg-accent'];
    const last = latestOf(entries);
    return last?.kind === 'ending' && last.status === 'error'
      ? [t('Failed'), 'bg-danger']
      : [t('Idle'), 'bg-line-strong'];
  });

  // Unlike the panel, the status bar is always there.
  $effect(() => modes.follow());
</script>

{#if session.id}
  <div class="text-muted flex h-full min-w-0 items-center text-xs">
    {#if size}<Meter {size} class={item} />{/if}
    <button
      type="button"
      class={[item, 'shrink-0 gap-1.5']}
      title={t('Show the agent')}
      onclick={() => commands.run('agent.focus')}
    >
      <span class={['size-1.5 rounded-full', dot]}></span>
      <span aria-live="polite">{label}</span>
    </button>
  </div>
{/if}
