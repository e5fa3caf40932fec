<script lang="ts">
  import { session } from '$features/session/session.svelte';
  import { settings } from '$features/settings/settings.svelte';
  import { commands } from '$lib/commands.svelte';
  import { formatCost, formatShare, formatTokens } from '$lib/format';

  const nearlyFull = 0.85;
  const item = 'hover:bg-hover hover:text-ink flex h-full items-center px-2 whitespace-nowrap';

  const { lastUsage: usage, cost, entries } = $derived(session.transcript);
  const capacity = $derived(Number(settings.value('llm.contextWindow')));
  const [label, dot] = $derived.by(() => {
    if (session.elsewhere) return ['Running elsewhere', 'bg-accent'];
    if (session.permission) return ['Needs permission', 'bg-warning'];
    if (session.question) return ['Needs an answer', 'bg-warning'];
    if (session.running) return ['Working', 'bg-accent'];
    const last = entries.at(-1);
    return last?.kind === 'ending' && last.status === 'error'
      ? ['Failed', 'bg-danger']
      : ['Idle', 'bg-line-strong'];
  });
</script>

{#if session.id}
  <div class="text-muted flex h-full items-center text-xs">
    {#if usage}
      <button
        type="button"
        class={[item, 'gap-3']}
        title="The last request, as the provider reported it. Opens Agent Context."
        onclick={() => commands.run('view.context')}
      >
        <span class="flex items-center gap-1.5">
          {#if capacity > 0}
            {const used = $derived(Math.min(usage.inputTokens / capacity, 1))}
            <span class="bg-line-strong flex h-1 w-12 overflow-hidden rounded-full">
              <span
                class={['min-w-0.5', used > nearlyFull ? 'bg-warning' : 'bg-accent']}
                style:width="{used * 100}%"
              ></span>
            </span>
          {/if}
          {formatTokens(usage.inputTokens)}
          {capacity > 0 ? `of ${formatTokens(capacity)}` : 'tokens'}
        </span>
        <span>cache {formatShare(usage.cachedTokens, usage.inputTokens)}</span>
        {#if cost > 0}<span title="What this session has cost">{formatCost(cost)}</span>{/if}
      </button>
    {/if}
    <button
      type="button"
      class={[item, 'gap-1.5']}
      title="Show the agent"
      onclick={() => commands.run('agent.focus')}
    >
      <span class={['size-1.5 rounded-full', dot]}></span>
      <span aria-live="polite">{label}</span>
    </button>
  </div>
{/if}
