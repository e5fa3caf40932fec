<script lang="ts">
  import ChevronDown from '@lucide/svelte/icons/chevron-down';
  import ChevronRight from '@lucide/svelte/icons/chevron-right';
  import CornerDownRight from '@lucide/svelte/icons/corner-down-right';
  import { kindLooks } from '$features/git/kinds';
  import type { GitKind, ReviewFile } from '$lib/backend';
  import { fileIcon } from '$lib/fileIcon';
  import type { Row } from './rows';

  interface Props {
    id: string;
    row: Row;
    /** Its file is in the active tab. */
    active: boolean;
    /** The keyboard is on it. */
    current: boolean;
    /** What the agent did to this file, or to one in this folder. */
    change?: ReviewFile;
    /** What git says of this file, or of the most urgent one in this folder. */
    kind?: GitKind;
    onclick: () => void;
  }

  const { id, row, active, current, change, kind, onclick }: Props = $props();

  const indentPx = 14;
  const Icon = $derived(row.isDir ? (row.expanded ? ChevronDown : ChevronRight) : fileIcon(row.name));
  const byAgent = $derived.by(() => {
    if (!change) return undefined;
    if (row.isDir) return { sign: '•', color: 'text-warning', meaning: 'holds changes by the agent' };
    return change.kind === 'created'
      ? { sign: 'A', color: 'text-success', meaning: 'added by the agent' }
      : { sign: 'M', color: 'text-warning', meaning: 'changed by the agent' };
  });
  const inGit = $derived.by(() => {
    if (!kind) return undefined;
    const { sign, color, words } = kindLooks[kind];
    if (!row.isDir) return { sign, color, meaning: words };
    return {
      sign: '•',
      color,
      meaning: kind === 'conflicted' ? 'holds conflicts' : 'holds uncommitted changes',
    };
  });
  const mark = $derived(inGit ?? byAgent);
  const facts = $derived([
    row.ignored && 'ignored',
    row.symlink && 'link',
    inGit?.meaning,
    byAgent?.meaning,
    row.listing?.problem,
  ]);
</script>

<!-- svelte-ignore a11y_click_events_have_key_events, a11y_interactive_supports_focus (the tree has the focus and the keys) -->
<div
  {id}
  role="treeitem"
  aria-labelledby="{id}-name"
  aria-level={row.level}
  aria-posinset={row.position}
  aria-setsize={row.siblings}
  aria-expanded={row.isDir ? row.expanded : undefined}
  aria-selected={active}
  title={[row.path, ...facts].filter(Boolean).join(', ')}
  class={[
    'outline-accent mx-1 flex h-6 cursor-default items-center gap-1.5 rounded-sm px-2 -outline-offset-1',
    active ? 'bg-selected' : 'hover:bg-hover',
    current && 'group-focus-visible:outline-1',
  ]}
  {onclick}
>
  {#if row.level > 1}
    <span
      class="-mr-1.5 h-full shrink-0 bg-[linear-gradient(to_right,transparent_6px,var(--color-line)_6px_7px,transparent_7px)]"
      style:width="{(row.level - 1) * indentPx}px"
      style:background-size="{indentPx}px"
    ></span>
  {/if}
  <Icon size={14} class={['text-muted shrink-0', row.ignored && 'opacity-50']} />
  <span id="{id}-name" class={['truncate pr-0.5', row.ignored ? 'text-muted italic' : inGit?.color]}>
    {row.name}
  </span>
  {#if row.symlink}<CornerDownRight size={12} class="text-muted shrink-0" />{/if}
  {#if row.listing?.problem}
    <span class="text-danger shrink-0 text-xs">can’t be read</span>
  {:else if row.listing?.entries.length === 0}
    <span class="text-muted shrink-0 text-xs">empty</span>
  {/if}
  {#if byAgent && inGit && !row.isDir}
    <span class="bg-accent size-1.5 shrink-0 rounded-full"></span>
  {/if}
  {#if mark}
    <!-- The row's title says what the sign means. -->
    <span
      class={[
        'ml-auto w-3 shrink-0 text-center text-xs font-semibold before:content-[attr(data-sign)]',
        mark.color,
      ]}
      data-sign={mark.sign}
      aria-hidden="true"
    ></span>
  {/if}
</div>
