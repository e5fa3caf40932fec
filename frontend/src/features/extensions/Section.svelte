<script lang="ts">
  import ChevronRight from '@lucide/svelte/icons/chevron-right';
  import type { Snippet } from 'svelte';
  import { formatInteger } from '$lib/format';
  import Note from '$lib/ui/Note.svelte';
  import { type SectionId, sections } from './sections.svelte';

  interface Props {
    id: SectionId;
    title: string;
    count?: number;
    /** Why its list could not be loaded. */
    failure?: string;
    actions?: Snippet;
    children: Snippet;
  }

  const { id, title, count = 0, failure = '', actions, children }: Props = $props();

  const open = $derived(!sections.closed[id]);

  function answerSearch(button: HTMLElement): void {
    if (sections.sought !== id) return;
    sections.sought = undefined;
    button.focus();
    button.scrollIntoView({ block: 'start' });
  }
</script>

<section aria-label={title} class={['border-t', open && 'pb-2']}>
  <div class="flex h-8 items-center pr-2 pl-1">
    <h3 class="min-w-0 flex-1">
      <button
        type="button"
        aria-expanded={open}
        class="flex h-6 w-full items-center gap-1 rounded-sm px-1 text-sm font-semibold"
        onclick={() => (sections.closed[id] = open)}
        {@attach answerSearch}
      >
        <ChevronRight size={14} class={['text-muted shrink-0', open && 'rotate-90']} />
        <span class="truncate">{title}</span>
        {#if count > 0}<span class="text-muted ml-0.5 text-xs font-normal">{formatInteger(count)}</span>{/if}
      </button>
    </h3>
    {@render actions?.()}
  </div>
  {#if open && failure}
    <div class="px-3"><Note tone="danger">{failure}</Note></div>
  {:else if open}
    {@render children()}
  {/if}
</section>
