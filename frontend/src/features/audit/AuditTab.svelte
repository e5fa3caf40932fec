<script lang="ts">
  import CircleAlert from '@lucide/svelte/icons/circle-alert';
  import ScrollText from '@lucide/svelte/icons/scroll-text';
  import SearchX from '@lucide/svelte/icons/search-x';
  import { Virtualizer } from 'virtua/svelte';
  import { session } from '$features/session/session.svelte';
  import { count, formatInteger } from '$lib/format';
  import Button from '$lib/ui/Button.svelte';
  import EmptyState from '$lib/ui/EmptyState.svelte';
  import Loading from '$lib/ui/Loading.svelte';
  import { audit } from './audit.svelte';
  import AuditRow from './AuditRow.svelte';

  const authorities = [
    { by: '', label: 'All' },
    { by: 'user', label: 'You' },
    { by: 'rule', label: 'Rules' },
    { by: 'mode', label: 'Mode' },
  ] as const;

  const { value: all, failure } = $derived(audit.entries);
  const denied = $derived(audit.shown.filter(({ outcome }) => outcome === 'denied').length);

  $effect(() => audit.entries.follow());
</script>

<section aria-label="Audit" class="@container flex h-full flex-col">
  <div class="flex h-10 shrink-0 items-center gap-2 border-b pr-2 pl-3">
    <input
      bind:value={audit.text}
      aria-label="Filter the audit"
      placeholder="Filter the audit"
      class="field max-w-80"
    />
    <div role="group" aria-label="Decided by" class="ml-auto flex">
      {#each authorities as { by, label } (by)}
        <Button
          variant="quiet"
          class="aria-pressed:bg-selected! aria-pressed:text-ink"
          aria-pressed={audit.by === by}
          onclick={() => (audit.by = by)}
        >
          {label}
        </Button>
      {/each}
    </div>
  </div>
  {#if failure}
    <EmptyState icon={CircleAlert} title="The audit can’t be shown" detail={failure}>
      <Button onclick={audit.entries.retry}>Try again</Button>
    </EmptyState>
  {:else if !all}
    <Loading label="Loading the audit" />
  {:else if all.length === 0}
    <EmptyState
      icon={ScrollText}
      title="Nothing has been changed or denied"
      detail="Each edit, command and denial of this session is listed here, with who decided on it."
    />
  {:else if audit.shown.length === 0}
    <EmptyState icon={SearchX} title="No entry matches" detail="Try fewer words, or another authority.">
      <Button onclick={() => audit.clearFilters()}>Show all</Button>
    </EmptyState>
  {:else}
    {#key `${session.id} ${audit.by} ${audit.text}`}
      <div class="min-h-0 flex-1 overflow-y-auto">
        <Virtualizer data={audit.shown} getKey={({ eventId }) => eventId} bufferSize={600}>
          {#snippet children(entry)}<AuditRow {entry} />{/snippet}
        </Virtualizer>
      </div>
    {/key}
    <p class="bg-chrome text-muted shrink-0 border-t px-3 py-1 text-xs">
      {audit.shown.length < all.length ? `${formatInteger(audit.shown.length)} of ` : ''}{count(
        all.length,
        'entry',
        'entries',
      )}{denied > 0 ? `, ${formatInteger(denied)} denied` : ''}
    </p>
  {/if}
</section>
