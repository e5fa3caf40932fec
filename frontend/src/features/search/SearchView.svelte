<script lang="ts">
  import ChevronsDownUp from '@lucide/svelte/icons/chevrons-down-up';
  import ChevronsUpDown from '@lucide/svelte/icons/chevrons-up-down';
  import CircleStop from '@lucide/svelte/icons/circle-stop';
  import ListChecks from '@lucide/svelte/icons/list-checks';
  import ListFilter from '@lucide/svelte/icons/list-filter';
  import RotateCw from '@lucide/svelte/icons/rotate-cw';
  import SearchX from '@lucide/svelte/icons/search-x';
  import TextSearch from '@lucide/svelte/icons/text-search';
  import Undo2 from '@lucide/svelte/icons/undo-2';
  import { backend } from '$lib/backend';
  import { t } from '$lib/i18n';
  import { notices } from '$lib/notices.svelte';
  import Button from '$lib/ui/Button.svelte';
  import EmptyState from '$lib/ui/EmptyState.svelte';
  import IconButton from '$lib/ui/IconButton.svelte';
  import SideView from '$lib/ui/SideView.svelte';
  import { focusPart, setFolded } from './actions';
  import { replacer } from './replacer.svelte';
  import Results from './Results.svelte';
  import { search } from './search.svelte';
  import SearchForm from './SearchForm.svelte';
  import Summary from './Summary.svelte';

  const { query, running, found } = $derived(search);
  const hasHits = $derived(found.length > 0);
  const filtered = $derived(query.include !== '' || query.exclude !== '');
  const allFolded = $derived(hasHits && found.every(({ path }) => search.collapsed.has(path)));

  function foldAll(folded: boolean): void {
    for (const { path } of found) setFolded(path, folded);
  }

  function widen(): void {
    search.showsFilters = true;
    search.change(filtered ? { include: '', exclude: '' } : { ignored: true });
    focusPart('text');
  }

  // The list goes with its last row, and must not take the focus with it.
  $effect.pre(() => {
    if (!hasHits && document.activeElement?.id === 'search-results') focusPart('text');
  });
</script>

<SideView title={t('Search')}>
  {#snippet actions()}
    <div class="flex">
      {#if replacer.canUndo}
        <IconButton icon={Undo2} label={t('Undo the last replacement')} onclick={() => replacer.undo()} />
      {/if}
      <IconButton
        icon={running ? CircleStop : RotateCw}
        label={running ? t('Stop searching') : t('Search again')}
        disabled={!query.text}
        onclick={() => (running ? backend.find.StopSearch().catch(notices.report) : search.run())}
      />
      <IconButton
        icon={ListFilter}
        label={t('Choose which files to search')}
        aria-expanded={search.showsFilters}
        class={[(filtered || query.ignored) && 'text-accent!', search.showsFilters && 'bg-hover']}
        onclick={() => (search.showsFilters = !search.showsFilters)}
      />
      <IconButton
        icon={allFolded ? ChevronsUpDown : ChevronsDownUp}
        label={allFolded ? t('Expand all files') : t('Collapse all files')}
        disabled={!hasHits}
        onclick={() => foldAll(!allFolded)}
      />
    </div>
  {/snippet}
  <div id="search-view" class="flex h-full flex-col">
    <SearchForm />
    <Summary />
    {#if hasHits}
      <Results />
    {:else if !running && !search.problem}
      <div role="status" class="min-h-0 flex-1 overflow-hidden">
        {#if !query.text}
          <EmptyState
            icon={TextSearch}
            title={t('Search the project')}
            detail={t('Matches show as you type, also in unsaved edits.')}
          />
        {:else if search.files.length > 0}
          <EmptyState
            icon={ListChecks}
            title={t('No results are left')}
            detail={t('All were replaced, edited or left out.')}
          />
        {:else}
          <EmptyState
            icon={SearchX}
            title={t('No results')}
            detail={filtered || query.ignored
              ? t('Nothing matches in the chosen files.')
              : t('Ignored files were not searched.')}
          >
            {#if filtered || !query.ignored}
              <Button onclick={widen}>{filtered ? t('Clear the filters') : t('Search them too')}</Button>
            {/if}
          </EmptyState>
        {/if}
      </div>
    {/if}
  </div>
</SideView>
