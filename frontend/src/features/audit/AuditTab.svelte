<script lang="ts">
  import CircleAlert from '@lucide/svelte/icons/circle-alert';
  import ScrollText from '@lucide/svelte/icons/scroll-text';
  import SearchX from '@lucide/svelte/icons/search-x';
  import { Virtualizer } from 'virtua/svelte';
  import { session } from '$features/session/session.svelte';
  import { t } from '$lib/i18n';
  import Button from '$lib/ui/Button.svelte';
  import EmptyState from '$lib/ui/EmptyState.svelte';
  import Loading from '$lib/ui/Loading.svelte';
  import { audit } from './audit.svelte';
  import AuditRow from './AuditRow.svelte';

  const authorities = [
    { by: '', label: t('All') },
    { by: 'user', label: t('You') },
    { by: 'rule', label: t('Rules') },
    { by: 'mode', label: t('Mode') },
    { by: 'hook', label: t('Hooks') },
  ] as const;

  const { value: all, failure } = $derived(audit.entries);
  const denied = $derived(audit.shown.filter(({ outcome }) => outcome === 'denied').length);

  const tally = $derived.by(() => {
    const [n, shown] = [all?.length ?? 0, audit.shown.length];
    const entries =
      shown < n
        ? t('{shown, number} of {n, plural, one {# entry} other {# entries}}', { shown, n })
        : t('{n, plural, one {# entry} other {# entries}}', { n });
    return denied > 0 ? t('{entries}, {denied, number} denied', { entries, denied }) : entries;
  });

  $effect(() => audit.entries.follow());
</script>

<section aria-label={t('Audit')} class="@container flex h-full flex-col">
  <div class="flex h-10 shrink-0 items-center gap-2 border-b pr-2 pl-3">
    <input
      bind:value={audit.text}
      aria-label={t('Filter the audit')}
      placeholder={t('Filter the audit')}
      class="field max-w-80"
    />
    <div role="group" aria-label={t('Decided by')} class="ml-auto flex">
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
    <EmptyState icon={CircleAlert} title={t('The audit can’t be shown')} detail={failure}>
      <Button onclick={audit.entries.retry}>{t('Try again')}</Button>
    </EmptyState>
  {:else if !all}
    <Loading label={t('Loading the audit')} />
  {:else if all.length === 0}
    <EmptyState
      icon={ScrollText}
      title={t('Nothing has been changed or denied')}
      detail={t('Each edit, command and denial of this session is listed here, with who decided on it.')}
    />
  {:else if audit.shown.length === 0}
    <EmptyState
      icon={SearchX}
      title={t('No entry matches')}
      detail={t('Try fewer words, or another authority.')}
    >
      <Button onclick={() => audit.clearFilters()}>{t('Show all')}</Button>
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
      {tally}
    </p>
  {/if}
</section>
