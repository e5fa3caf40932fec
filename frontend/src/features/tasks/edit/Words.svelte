<script lang="ts">
  import { isComposing } from '$features/composer/keys';
  import Note from '$lib/ui/Note.svelte';
  import Chip from './Chip.svelte';

  interface Props {
    words: string[];
    addLabel: string;
    readonly?: boolean;
    /** The problem of one word, or with no index that of the list. */
    problemAt?: (index?: number) => string | undefined;
  }

  let { words = $bindable(), addLabel, readonly = false, problemAt }: Props = $props();

  let typed = $state('');

  const problems = $derived(
    new Set([problemAt?.(), ...words.map((_, index) => problemAt?.(index))].filter(Boolean)),
  );

  function add(): void {
    const word = typed.trim();
    if (word && !words.includes(word)) words = [...words, word];
    typed = '';
  }

  function onkeydown(event: KeyboardEvent): void {
    if (isComposing(event)) return;
    // A shortcut may be the one that saves.
    if (event.key === 'Enter' || (event.code === 'KeyS' && (event.ctrlKey || event.metaKey))) add();
    if (event.key === 'Enter' || (event.key === 'Backspace' && !typed)) event.preventDefault();
    if (event.key !== 'Backspace' || typed) return;
    typed = words.at(-1) ?? '';
    words = words.slice(0, -1);
  }
</script>

<!-- @component Paths or tags. Enter adds what is typed, and Backspace takes the last one back. -->
<div class="min-w-0">
  <div class="flex min-h-6 flex-wrap items-center gap-1">
    {#each words as word, index (index)}
      <Chip
        code
        text={word}
        invalid={Boolean(problemAt?.(index))}
        onremove={readonly ? undefined : () => (words = words.toSpliced(index, 1))}
      />
    {/each}
    {#if !readonly}
      <input
        aria-label={addLabel}
        placeholder={addLabel}
        spellcheck="false"
        class="hover:border-line-strong focus:bg-raised h-5.5 min-w-28 flex-1 rounded-sm border border-transparent px-1.5 font-mono text-xs focus-visible:outline-1 placeholder:font-sans placeholder:text-sm first:-ml-1.5"
        bind:value={typed}
        onblur={add}
        {onkeydown}
      />
    {/if}
  </div>
  {#each problems as problem (problem)}<Note tone="danger">{problem}</Note>{/each}
</div>
