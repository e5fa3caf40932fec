<script lang="ts">
  import type { LucideIcon } from '@lucide/svelte';
  import ChevronDown from '@lucide/svelte/icons/chevron-down';
  import ChevronRight from '@lucide/svelte/icons/chevron-right';
  import FileDiff from '@lucide/svelte/icons/file-diff';
  import Replace from '@lucide/svelte/icons/replace';
  import X from '@lucide/svelte/icons/x';
  import { fileIcon } from '$lib/fileIcon';
  import { formatInteger } from '$lib/format';
  import { t } from '$lib/i18n';
  import { baseName, parentOf, root } from '$lib/paths';
  import IconButton from '$lib/ui/IconButton.svelte';
  import { preview } from './actions';
  import { replacer } from './replacer.svelte';
  import { leadOf, oneLine, type Row } from './results';
  import { search } from './search.svelte';

  interface Props {
    id: string;
    row: Row;
    current: boolean;
    onclick: (event: MouseEvent) => void;
  }

  const { id, row, current, onclick }: Props = $props();

  const { file, hit } = $derived(row);
  const folded = $derived(search.collapsed.has(file.path));
  const replacement = $derived(hit && search.replacing ? oneLine(search.replacementOf(hit)) : undefined);
  const around = (middle: string): string => `${hit?.before}${middle}${hit?.after}`.trim();
  const description = $derived.by(() => {
    if (!hit)
      return t('{path}, {n, plural, one {# match} other {# matches}}', {
        path: file.path,
        n: file.hits.length,
      });
    const values = { line: hit.line, text: around(oneLine(hit.text)) };
    return replacement === undefined
      ? t('Line {line}: {text}', values)
      : t('Line {line}: {text} becomes {replaced}', { ...values, replaced: around(replacement) });
  });
</script>

{#snippet action(icon: LucideIcon, name: string, run: () => unknown, disabled = false)}
  <IconButton
    {icon}
    {disabled}
    label={name}
    tabindex={-1}
    class="size-5.5!"
    onmousedown={(event) => event.preventDefault()}
    onclick={(event) => {
      event.stopPropagation();
      run();
    }}
  />
{/snippet}

<!-- svelte-ignore a11y_click_events_have_key_events, a11y_interactive_supports_focus (the tree has the focus and the keys) -->
<div
  {id}
  role="treeitem"
  aria-level={hit ? 2 : 1}
  aria-expanded={hit ? undefined : !folded}
  aria-selected={current}
  title={description}
  class={[
    'group/row outline-accent mx-1 flex h-6 cursor-default items-center gap-1.5 rounded-sm pr-1 -outline-offset-1',
    hit ? 'pl-6' : 'pl-1',
    current ? 'bg-selected group-focus-visible:outline-1' : 'hover:bg-hover',
  ]}
  {onclick}
>
  {#if hit}
    <span class="min-w-0 flex-1 overflow-hidden text-sm text-ellipsis whitespace-pre">
      {leadOf(hit.before)}{#if replacement === undefined}<mark class="bg-warning/25 text-ink rounded-xs">
          {oneLine(hit.text)}
        </mark>{:else}<del class="bg-danger/20 rounded-xs">{oneLine(hit.text)}</del><ins
          class="bg-success/20 rounded-xs no-underline"
        >
          {replacement}
        </ins>{/if}{hit.after}
    </span>
  {:else}
    {const Chevron = $derived(folded ? ChevronRight : ChevronDown)}
    {const Icon = $derived(fileIcon(file.path))}
    <Chevron size={14} class="text-muted shrink-0" />
    <Icon size={14} class="text-muted -ml-0.5 shrink-0" />
    <span class="truncate">{baseName(file.path)}</span>
    <span class="text-muted min-w-0 flex-1 truncate text-sm">
      {parentOf(file.path) === root ? '' : parentOf(file.path)}
    </span>
  {/if}
  <!-- For the mouse. Each has a command with keys, and would only lengthen the row's name. -->
  <span
    aria-hidden="true"
    class={['hidden shrink-0 group-hover/row:flex', current && 'group-focus-visible:flex']}
  >
    {#if search.replacing}
      {#if !hit}{@render action(FileDiff, t('Preview the replacement'), () => preview(file.path))}{/if}
      {@render action(
        Replace,
        hit ? t('Replace this match') : t('Replace in this file'),
        () => replacer.replaceRow(row),
        !replacer.canReplace,
      )}
    {/if}
    {@render action(X, t('Leave out of the results'), () => search.dismiss(row))}
  </span>
  {#if !hit}
    <span class="text-muted shrink-0 px-1 text-xs">{formatInteger(file.hits.length)}</span>
  {/if}
</div>
