<script lang="ts">
  import CornerDownRight from '@lucide/svelte/icons/corner-down-right';
  import Ellipsis from '@lucide/svelte/icons/ellipsis';
  import FolderGit2 from '@lucide/svelte/icons/folder-git-2';
  import Pin from '@lucide/svelte/icons/pin';
  import { session } from '$features/session/session.svelte';
  import { formatMoment } from '$lib/format';
  import { t } from '$lib/i18n';
  import Menu from '$lib/ui/Menu.svelte';
  import { actionsFor, open } from './actions';
  import { extentOf, formatWhen, type SessionRow, stateOf, titleOf } from './rows';

  interface Props extends SessionRow {
    /** Enter in the search field opens this one. */
    highlighted: boolean;
  }

  const { info, depth, highlighted }: Props = $props();

  const deepest = 4;
  const colours = { idle: '', running: 'text-accent', needs_you: 'text-warning', failed: 'text-danger' };
  const shown = $derived(info.id === session.id);
</script>

<div
  class={[
    'group/row outline-accent relative mx-1 rounded-sm -outline-offset-1',
    shown ? 'bg-selected' : 'hover:bg-hover',
    highlighted && 'group-has-[input:focus]/picker:outline-1',
  ]}
  role="listitem"
>
  <button
    type="button"
    class="flex w-full gap-1 rounded-sm py-1 pr-8 text-left -outline-offset-2"
    style:padding-left="{8 + 12 * Math.max(Math.min(depth, deepest) - 1, 0)}px"
    aria-current={shown}
    title="{titleOf(info)}, {formatMoment(info.updated)}"
    onclick={() => open(info.id, info.eventId)}
  >
    {#if depth > 0}<CornerDownRight
        size={13}
        class="text-muted mt-0.5 shrink-0"
        aria-label={t('Fork:')}
        role="img"
      />{/if}
    <span class="min-w-0 flex-1">
      <span class="flex items-center gap-1">
        <span class="truncate">{titleOf(info)}</span>
        {#if info.worktree}<FolderGit2
            size={11}
            class="text-muted shrink-0"
            aria-label={t('In a worktree')}
            role="img"
          />{/if}
        {#if info.pinned}<Pin
            size={11}
            class="text-muted shrink-0"
            aria-label={t('session|Pinned')}
            role="img"
          />{/if}
      </span>
      <span class="text-muted block truncate text-xs">
        {#if stateOf(info)}<span class={['font-medium', colours[info.state]]}>{stateOf(info)}</span> ·{/if}
        {formatWhen(info.updated)} · {extentOf(info)}
      </span>
      {#if info.snippet?.length}
        <span class="text-muted mt-0.5 line-clamp-3 text-sm wrap-anywhere">
          {#each info.snippet as { text, match }, index (index)}<span
              class={[match && 'text-ink font-semibold']}
            >
              {text}
            </span>{/each}
        </span>
      {/if}
    </span>
  </button>
  <div
    class="absolute top-1 right-1 opacity-0 group-focus-within/row:opacity-100 group-hover/row:opacity-100 has-data-[state=open]:opacity-100"
  >
    <Menu label={t('Actions for {title}', { title: titleOf(info) })} items={actionsFor(info)}>
      {#snippet trigger()}<Ellipsis size={14} />{/snippet}
    </Menu>
  </div>
</div>
