<script lang="ts">
  import CaseSensitive from '@lucide/svelte/icons/case-sensitive';
  import ChevronDown from '@lucide/svelte/icons/chevron-down';
  import ChevronRight from '@lucide/svelte/icons/chevron-right';
  import Regex from '@lucide/svelte/icons/regex';
  import ReplaceAll from '@lucide/svelte/icons/replace-all';
  import WholeWord from '@lucide/svelte/icons/whole-word';
  import { commands } from '$lib/commands.svelte';
  import { t } from '$lib/i18n';
  import IconButton from '$lib/ui/IconButton.svelte';
  import { focusPart } from './actions';
  import OptionToggle from './OptionToggle.svelte';
  import { replacer } from './replacer.svelte';
  import { search } from './search.svelte';

  const plain = { spellcheck: false, autocomplete: 'off', onkeydown } as const;

  function onkeydown(event: KeyboardEvent): void {
    if (event.isComposing || event.altKey) return;
    if (event.key === 'ArrowDown' && search.rows.length > 0) {
      event.preventDefault();
      focusPart('results');
    }
    // Searching again would bring dismissed hits back, just as the replacement is ready.
    const inReplacement = event.target instanceof Element && event.target.id === 'search-replacement';
    if (event.key === 'Enter' && !inReplacement) search.run();
  }
</script>

{#snippet globs(option: 'include' | 'exclude', label: string, example: string)}
  <label class="text-muted flex flex-col gap-0.5 text-xs">
    {label}
    <input
      {...plain}
      class="field text-ink"
      placeholder={example}
      bind:value={() => search.query[option], (list) => search.change({ [option]: list })}
    />
  </label>
{/snippet}

<div role="search" class="flex flex-col gap-2 pr-3 pb-2 pl-1">
  <!-- The options are last in the order of Tab, which so leads from the text straight to its replacement. -->
  <div class="relative grid grid-cols-[auto_minmax(0,1fr)] gap-x-0.5 gap-y-1">
    <IconButton
      icon={search.replacing ? ChevronDown : ChevronRight}
      label={t('Toggle replace')}
      aria-expanded={search.replacing}
      class={['h-auto! w-4.5!', search.replacing && 'row-span-2']}
      onclick={() => (search.replacing = !search.replacing)}
    />
    <input
      {...plain}
      id="search-text"
      data-autofocus
      aria-label={t('Text to find')}
      aria-invalid={search.problem !== ''}
      aria-describedby={search.problem ? 'search-problem' : undefined}
      placeholder={t('verb|Find')}
      class="field pr-19"
      bind:value={() => search.query.text, (text) => search.change({ text })}
    />
    {#if search.replacing}
      <div class="flex items-center gap-1">
        <input
          {...plain}
          id="search-replacement"
          aria-label={t('Replace with')}
          placeholder={t('Replace with')}
          class="field"
          bind:value={search.replacement}
        />
        <IconButton
          icon={ReplaceAll}
          label={t('Replace all')}
          disabled={!replacer.canReplace}
          onclick={() => commands.run('search.replaceAll')}
        />
      </div>
    {/if}
    <div class="absolute top-0 right-0.75 flex h-7 items-center gap-px">
      <OptionToggle icon={CaseSensitive} label={t('Match case')} command="search.matchCase" />
      <OptionToggle icon={WholeWord} label={t('Match whole word')} command="search.wholeWord" />
      <OptionToggle icon={Regex} label={t('Use regular expression')} command="search.regex" />
    </div>
  </div>
  {#if search.showsFilters}
    <div class="flex flex-col gap-1.5 pl-5">
      {@render globs('include', t('Files to include'), '*.go, ./src')}
      {@render globs('exclude', t('Files to exclude'), '*_test.go, docs')}
      <label class="mt-0.5 flex items-center gap-1.5 text-sm">
        <input
          type="checkbox"
          bind:checked={() => search.query.ignored, (ignored) => search.change({ ignored })}
        />
        {t('Search ignored files too')}
      </label>
    </div>
  {/if}
</div>
