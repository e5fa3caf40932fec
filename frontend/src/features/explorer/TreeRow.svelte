<script lang="ts">
  import ChevronDown from '@lucide/svelte/icons/chevron-down';
  import ChevronRight from '@lucide/svelte/icons/chevron-right';
  import CornerDownRight from '@lucide/svelte/icons/corner-down-right';
  import type { Snippet } from 'svelte';
  import { kindLooks } from '$features/git/kinds';
  import type { GitKind, ReviewFile } from '$lib/backend';
  import { fileIcon } from '$lib/fileIcon';
  import { t } from '$lib/i18n';
  import type { Row } from './rows';

  interface Props {
    id: string;
    row: Row;
    selected: boolean;
    /** It moves at the next paste. */
    cut: boolean;
    /** It is, or lies in, the folder that a drag is over. */
    receiving: boolean;
    /** Rows are being dragged, whose label a tooltip would cover. */
    dragging: boolean;
    /** The keyboard is on it. */
    current: boolean;
    /** What the agent did to this file, or to one in this folder. */
    change?: ReviewFile;
    /** What git says of this file, or of the most urgent one in this folder. */
    kind?: GitKind;
    /** Takes the name's place while that is being typed. */
    field?: Snippet;
    onclick: (event: MouseEvent) => void;
  }

  const { id, row, selected, cut, receiving, dragging, current, change, kind, field, onclick }: Props =
    $props();

  const indentPx = 14;
  const Icon = $derived(row.isDir ? (row.expanded ? ChevronDown : ChevronRight) : fileIcon(row.name));
  const byAgent = $derived.by(() => {
    if (!change) return undefined;
    if (row.isDir) return { sign: '•', color: 'text-warning', meaning: t('holds changes by the agent') };
    return change.kind === 'created'
      ? { sign: 'A', color: 'text-success', meaning: t('added by the agent') }
      : { sign: 'M', color: 'text-warning', meaning: t('changed by the agent') };
  });
  const inGit = $derived.by(() => {
    if (!kind) return undefined;
    const { sign, color, words } = kindLooks[kind];
    if (!row.isDir) return { sign, color, meaning: words };
    return {
      sign: '•',
      color,
      meaning: kind === 'conflicted' ? t('holds conflicts') : t('holds uncommitted changes'),
    };
  });
  const mark = $derived(inGit ?? byAgent);
  const facts = $derived([
    row.ignored && t('ignored'),
    row.symlink && t('link'),
    cut && t('cut, to be pasted'),
    inGit?.meaning,
    byAgent?.meaning,
    row.listing?.problem,
  ]);
</script>

<!-- svelte-ignore a11y_click_events_have_key_events, a11y_interactive_supports_focus (the tree has the focus and the keys) -->
<div
  {id}
  role="treeitem"
  aria-labelledby={field ? undefined : `${id}-name`}
  data-path={row.path}
  aria-level={row.level}
  aria-posinset={row.position}
  aria-setsize={row.siblings}
  aria-expanded={row.isDir ? row.expanded : undefined}
  aria-selected={selected}
  title={field || dragging ? undefined : [row.path, ...facts].filter(Boolean).join(', ')}
  class={[
    'outline-accent mx-1 flex h-6 cursor-default items-center gap-1.5 px-2 -outline-offset-1',
    !receiving && 'rounded-sm',
    !field && (selected || receiving ? 'bg-selected' : 'hover:bg-hover'),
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
  <Icon size={14} class={['text-muted shrink-0', (row.ignored || cut) && 'opacity-50']} />
  {#if field}{@render field()}{:else}{@render label()}{/if}
</div>

{#snippet label()}
  <span id="{id}-name" class={['truncate pr-0.5', row.ignored || cut ? 'text-muted italic' : inGit?.color]}>
    {row.name}
  </span>
  {#if row.symlink}<CornerDownRight size={12} class="text-muted shrink-0" />{/if}
  {#if row.listing?.problem}
    <span class="text-danger shrink-0 text-xs">{t('can’t be read')}</span>
  {:else if row.listing?.entries.length === 0}
    <span class="text-muted shrink-0 text-xs">{t('folder|empty')}</span>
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
{/snippet}
