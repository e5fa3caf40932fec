<script lang="ts">
  import Check from '@lucide/svelte/icons/check';
  import Minus from '@lucide/svelte/icons/minus';
  import Plus from '@lucide/svelte/icons/plus';
  import { fileIcon } from '$lib/fileIcon';
  import { formatInteger } from '$lib/format';
  import { t } from '$lib/i18n';
  import { baseName, parentOf, root } from '$lib/paths';
  import IconButton from '$lib/ui/IconButton.svelte';
  import { move } from './actions';
  import { kindLooks } from './kinds';
  import { groupWords, type Row } from './rows';

  interface Props {
    id: string;
    row: Row;
    /** How many files its group has. */
    total: number;
    /** The keyboard is on it. */
    current: boolean;
    onclick: () => void;
  }

  const { id, row, total, current, onclick }: Props = $props();

  const { group, change } = $derived(row);
  const words = $derived(groupWords[group]);
  const path = $derived(change?.path.replace(/\/$/, '') ?? '');
  const action = $derived(change ? words.one(path) : words.all);
  const folder = $derived(parentOf(path) === root ? '' : parentOf(path));
  const facts = $derived(
    change && [
      change.from
        ? t('{kind} from {path}', { kind: kindLooks[change.kind].words, path: change.from })
        : kindLooks[change.kind].words,
      group === 'staged' && t('file|staged'),
    ],
  );
  const label = $derived(facts ? [baseName(path), folder, ...facts] : [words.title, formatInteger(total)]);
</script>

<!-- svelte-ignore a11y_click_events_have_key_events, a11y_interactive_supports_focus (the tree has the focus and the keys) -->
<div
  {id}
  role="treeitem"
  aria-label={label.filter(Boolean).join(', ')}
  aria-level={change ? 2 : 1}
  aria-selected={current}
  title={facts && [path, ...facts].filter(Boolean).join(', ')}
  class={[
    'group/row outline-accent mx-1 flex h-6 cursor-default items-center gap-1.5 rounded-sm px-2 -outline-offset-1',
    change && 'hover:bg-hover',
    current && 'group-focus-visible:outline-1',
  ]}
  {onclick}
>
  {#if change}
    {const Icon = $derived(fileIcon(path))}
    <Icon size={14} class="text-muted shrink-0" />
    <span class={['truncate', change.kind === 'deleted' && 'line-through']}>{baseName(path)}</span>
    <span class="text-muted min-w-0 flex-1 truncate text-sm">{folder}</span>
  {:else}
    <span class="truncate text-sm font-medium">{words.title}</span>
    <span class="text-muted flex-1 text-sm">{formatInteger(total)}</span>
  {/if}
  {#if action}
    <IconButton
      icon={{ conflicted: Check, staged: Minus, unstaged: Plus }[group]}
      label={action}
      tabindex={-1}
      class={change
        ? ['opacity-0 group-hover/row:opacity-100', current && 'group-focus-visible:opacity-100']
        : '-mr-1.5'}
      onmousedown={(event) => event.preventDefault()}
      onclick={(event) => {
        event.stopPropagation();
        void move(group, change?.path);
      }}
    />
  {/if}
  {#if change}
    {const { sign, color } = $derived(kindLooks[change.kind])}
    <span
      class={['w-3 shrink-0 text-center text-xs font-semibold before:content-[attr(data-sign)]', color]}
      data-sign={sign}
      aria-hidden="true"
    ></span>
  {/if}
</div>
