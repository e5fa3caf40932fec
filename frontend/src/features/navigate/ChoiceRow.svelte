<script lang="ts">
  import Check from '@lucide/svelte/icons/check';
  import Keys from '$lib/ui/Keys.svelte';
  import type { Choice } from './choice';
  import Marked from './Marked.svelte';

  interface Props {
    id: string;
    choice: Choice;
    index: number;
    total: number;
    selected: boolean;
    onclick: () => void;
  }

  const { id, choice, index, total, selected, onclick }: Props = $props();
</script>

<!-- svelte-ignore a11y_click_events_have_key_events, a11y_interactive_supports_focus (the field has the focus and the keys) -->
<div
  {id}
  role="option"
  aria-selected={selected}
  aria-checked={choice.checked}
  aria-posinset={index + 1}
  aria-setsize={total}
  class={[
    'flex h-7 cursor-default items-center gap-2 rounded-md px-2',
    selected ? 'bg-selected' : 'hover:bg-hover',
  ]}
  {onclick}
>
  {#if choice.icon}<choice.icon size={14} class="text-muted shrink-0" />{/if}
  <span class="truncate"><Marked text={choice.label} marks={choice.labelMarks} /></span>
  {#if choice.checked}<Check size={14} class="text-accent shrink-0" />{/if}
  <span class="text-muted min-w-0 flex-1 truncate text-sm">
    <Marked text={choice.detail ?? ''} marks={choice.detailMarks} />
  </span>
  {#if choice.heading}<span class="text-muted shrink-0 text-xs">{choice.heading}</span>{/if}
  {#if choice.command}<Keys command={choice.command} />{/if}
</div>
