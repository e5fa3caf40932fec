<script lang="ts">
  import CircleAlert from '@lucide/svelte/icons/circle-alert';
  import MessagesSquare from '@lucide/svelte/icons/messages-square';
  import SearchX from '@lucide/svelte/icons/search-x';
  import { Virtualizer, type VirtualizerHandle } from 'virtua/svelte';
  import { session } from '$features/session/session.svelte';
  import { Attempt } from '$lib/attempt.svelte';
  import { backend, type SessionSearch } from '$lib/backend';
  import { t } from '$lib/i18n';
  import { coalesced } from '$lib/turns';
  import EmptyState from '$lib/ui/EmptyState.svelte';
  import Loading from '$lib/ui/Loading.svelte';
  import { open } from './actions';
  import { picker } from './picker.svelte';
  import { forkTree, titleOf } from './rows';
  import SessionItem from './SessionItem.svelte';

  const pollMs = 3000;
  const searching = new Attempt();
  let found = $state.raw<SessionSearch>();
  let list = $state<VirtualizerHandle>();
  let highlighted = $state(0);

  const query = $derived(picker.query.trim());
  const rows = $derived(
    query ? (found?.hits ?? []).map((info) => ({ info, depth: 0 })) : forkTree(session.all),
  );
  const chosen = $derived(rows[highlighted]?.info);

  const search = coalesced(async () => {
    found = query ? await searching.run(() => backend.sessions.Search(query)) : undefined;
  });

  function onkeydown(event: KeyboardEvent): void {
    if (event.isComposing) return;
    if (event.key === 'Enter' && chosen) void open(chosen.id, chosen.eventId);
    else if (event.key === 'Escape') picker.query = '';
    else if (event.key === 'ArrowDown' || event.key === 'ArrowUp') {
      highlighted = Math.max(Math.min(highlighted + (event.key === 'ArrowUp' ? -1 : 1), rows.length - 1), 0);
      list?.scrollToIndex(highlighted, { align: 'nearest' });
    } else return;
    event.preventDefault();
  }

  $effect(() => {
    void [query, session.all];
    void search();
  });

  // No push tells of other processes' sessions, or of the index catching up.
  $effect(() => {
    const timer = setInterval(() => void session.list(), pollMs);
    return () => clearInterval(timer);
  });
</script>

<div class="group/picker flex h-full flex-col normal-nums">
  <div class="px-3 pb-2">
    <input
      type="search"
      class="field"
      aria-label={t('Search sessions')}
      placeholder={t('Search titles and text')}
      spellcheck="false"
      data-autofocus
      bind:value={picker.query}
      oninput={() => (highlighted = 0)}
      {onkeydown}
    />
    <span class="sr-only" aria-live="polite">{chosen && highlighted > 0 ? titleOf(chosen) : ''}</span>
  </div>
  <div class="min-h-0 flex-1">
    {#if rows.length > 0}
      <div class="h-full overflow-y-auto pb-2" role="list" aria-label={t('Sessions')}>
        <Virtualizer bind:this={list} data={rows} getKey={({ info }) => info.id}>
          {#snippet children(row, index)}<SessionItem
              {...row}
              highlighted={index === highlighted}
            />{/snippet}
        </Virtualizer>
      </div>
    {:else if !query}
      <EmptyState
        icon={MessagesSquare}
        title={t('No sessions yet')}
        detail={t('Your first message to the agent begins one.')}
      />
    {:else if searching.problem}
      <EmptyState icon={CircleAlert} title={t('The search failed')} detail={searching.problem} />
    {:else if found && !found.indexing}
      <EmptyState
        icon={SearchX}
        title={t('No session matches')}
        detail={t('Try other words, or the start of one.')}
      />
    {:else}
      <Loading label={t('Searching')} />
    {/if}
  </div>
  {#if query && rows.length > 0 && (found?.more || found?.indexing)}
    <p class="text-muted border-t px-3 py-1.5 text-xs">
      {found.indexing
        ? t('Older sessions are still being read.')
        : t('There are more. Add a word to narrow the search.')}
    </p>
  {/if}
</div>
