<script lang="ts">
  import { t } from '$lib/i18n';
  import Note from '$lib/ui/Note.svelte';
  import Spinner from '$lib/ui/Spinner.svelte';
  import { replacer } from './replacer.svelte';
  import { search } from './search.svelte';

  const { coverage, hitCount, found, running } = $derived(search);
</script>

<div class="flex flex-col gap-1 pr-3 pb-1.5 pl-6 empty:hidden">
  {#if search.problem}<Note tone="danger" id="search-problem">{search.problem}</Note>{/if}
  {#if running || hitCount > 0}
    <p role="status" aria-busy={running} class="text-muted flex items-center justify-between gap-2 text-sm">
      {#if replacer.busy}
        {t('Replacing…')}
      {:else if hitCount === 0}
        {t('Searching…')}
      {:else}
        {t(
          '{hits, plural, one {# result} other {# results}} in {files, plural, one {# file} other {# files}}',
          {
            hits: hitCount,
            files: found.length,
          },
        )}
      {/if}
      {#if running || replacer.busy}<Spinner size={12} />{/if}
    </p>
  {/if}
  {#if coverage && !running}
    {#if coverage.capped}
      <Note tone="warning">{t('There are more matches than can be listed. Narrow the search.')}</Note>
    {:else if search.stopped}
      <Note tone="warning">{t('The search was stopped before its end.')}</Note>
    {/if}
    {#if coverage.tooLarge + coverage.unreadable > 0}
      <p class="text-muted text-xs">
        {t('Not searched, being over 10 MB or unreadable: {n, plural, one {# file} other {# files}}.', {
          n: coverage.tooLarge + coverage.unreadable,
        })}
      </p>
    {/if}
  {/if}
</div>
