<script lang="ts">
  import { findNext, findPrevious, replaceAll, replaceNext } from '@codemirror/search';
  import ArrowDown from '@lucide/svelte/icons/arrow-down';
  import ArrowUp from '@lucide/svelte/icons/arrow-up';
  import CaseSensitive from '@lucide/svelte/icons/case-sensitive';
  import ChevronDown from '@lucide/svelte/icons/chevron-down';
  import ChevronRight from '@lucide/svelte/icons/chevron-right';
  import Regex from '@lucide/svelte/icons/regex';
  import Replace from '@lucide/svelte/icons/replace';
  import ReplaceAll from '@lucide/svelte/icons/replace-all';
  import WholeWord from '@lucide/svelte/icons/whole-word';
  import X from '@lucide/svelte/icons/x';
  import { commands, keysOf } from '$lib/commands.svelte';
  import { t } from '$lib/i18n';
  import IconButton from '$lib/ui/IconButton.svelte';
  import { maxCounted, type Finder } from './finder.svelte';
  import { closeFind, keepingTextStill } from './room';

  const { finder }: { finder: Finder } = $props();

  const toggles = [
    { name: 'caseSensitive', icon: CaseSensitive, label: t('Match case') },
    { name: 'wholeWord', icon: WholeWord, label: t('Whole word') },
    { name: 'regexp', icon: Regex, label: t('Regular expression') },
  ] as const;

  const { view, query, matches } = $derived(finder);
  const invalid = $derived(query.search !== '' && !query.valid);
  const none = $derived(matches.length === 0 && !finder.counting);
  const summary = $derived.by(() => {
    if (invalid) return t('Invalid regex');
    if (finder.counting) return '…';
    if (none) return t('No results');
    const total = matches.length > maxCounted ? `${maxCounted}+` : matches.length;
    return t('{position} of {total}', { position: finder.position || '?', total });
  });

  function withKeys(label: string, command: string): string {
    const keys = keysOf(commands.find(command));
    return keys ? `${label} (${keys})` : label;
  }

  function step(field: HTMLInputElement, back: boolean): void {
    const { selectionStart, selectionEnd } = field;
    (field.name === 'replace' ? replaceNext : back ? findPrevious : findNext)(view);
    // CodeMirror selects the field's text, which the next key would then replace.
    field.setSelectionRange(selectionStart, selectionEnd);
  }

  function onkeydown(event: KeyboardEvent): void {
    const { key, target, shiftKey, altKey, ctrlKey, metaKey, isComposing } = event;
    if (isComposing || altKey || ctrlKey || metaKey) return;
    if (key === 'Escape') closeFind(view);
    else if (key !== 'Enter' || !(target instanceof HTMLInputElement)) return;
    else if (query.valid) step(target, shiftKey);
    event.preventDefault();
  }
</script>

<!-- svelte-ignore a11y_no_noninteractive_element_interactions -->
<div
  role="search"
  aria-label={t('Find in this file')}
  class="bg-raised shadow-popup @container absolute top-1 right-3 flex w-108 max-w-[calc(100%-16px)] gap-0.5 rounded-md border p-1 font-sans text-base"
  {onkeydown}
>
  {#if !view.state.readOnly}
    <IconButton
      icon={finder.replacing ? ChevronDown : ChevronRight}
      label={t('Toggle replace')}
      aria-expanded={finder.replacing}
      class="h-auto! w-4!"
      onclick={() => keepingTextStill(view, () => (finder.replacing = !finder.replacing))}
    />
  {/if}
  <div class="grid min-w-0 flex-1 grid-cols-[minmax(0,1fr)_auto] items-center gap-1">
    <div class="relative">
      <input
        name="search"
        {...{ 'main-field': 'true' }}
        class="field h-6 pr-17 @max-2xs:pr-2"
        aria-label={t('Find')}
        aria-invalid={invalid}
        placeholder={t('Find')}
        autocomplete="off"
        spellcheck="false"
        value={query.search}
        oninput={({ currentTarget }) => finder.change({ search: currentTarget.value })}
      />
      <div class="absolute top-0.5 right-0.5 flex gap-px @max-2xs:hidden">
        {#each toggles as { name, icon, label } (name)}
          <IconButton
            {icon}
            {label}
            title={withKeys(label, `find.${name}`)}
            aria-pressed={query[name]}
            class="aria-pressed:bg-selected aria-pressed:text-accent size-5!"
            onclick={() => finder.change({ [name]: !query[name] })}
          />
        {/each}
      </div>
    </div>
    <div class="flex items-center">
      <span
        role="status"
        class={[
          'px-1 text-sm whitespace-nowrap @sm:min-w-19',
          none && query.search ? 'text-danger' : 'text-muted',
        ]}
      >
        {summary}
      </span>
      <IconButton
        icon={ArrowUp}
        label={t('Previous match')}
        title={withKeys(t('Previous match'), 'find.previous')}
        class="@max-xs:hidden"
        disabled={none}
        onclick={() => findPrevious(view)}
      />
      <IconButton
        icon={ArrowDown}
        label={t('Next match')}
        title={withKeys(t('Next match'), 'find.next')}
        class="@max-xs:hidden"
        disabled={none}
        onclick={() => findNext(view)}
      />
      <IconButton icon={X} label={t('Close')} onclick={() => closeFind(view)} />
    </div>
    {#if finder.replacing}
      <input
        name="replace"
        class="field h-6"
        aria-label={t('Replace')}
        placeholder={t('Replace')}
        autocomplete="off"
        spellcheck="false"
        value={query.replace}
        oninput={({ currentTarget }) => finder.change({ replace: currentTarget.value })}
      />
      <div class="flex">
        <IconButton icon={Replace} label={t('Replace')} disabled={none} onclick={() => replaceNext(view)} />
        <IconButton
          icon={ReplaceAll}
          label={t('Replace all')}
          title={withKeys(t('Replace all'), 'find.replaceAll')}
          disabled={none}
          onclick={() => {
            replaceAll(view);
            view.focus();
          }}
        />
      </div>
    {/if}
  </div>
</div>
