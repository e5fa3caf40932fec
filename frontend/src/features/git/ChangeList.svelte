<script lang="ts">
  import { Virtualizer, type VirtualizerHandle } from 'virtua/svelte';
  import type { GitStatus } from '$lib/backend';
  import { t } from '$lib/i18n';
  import { move, openDiff } from './actions';
  import ChangeRow from './ChangeRow.svelte';
  import { groups, type Row } from './rows';

  const { rows, status }: { rows: Row[]; status: GitStatus } = $props();

  const rowPx = 24;
  const id = $props.id();

  let list = $state<VirtualizerHandle>();
  let chosen = $state({ key: '', index: 1 });

  // When its file moves to another group, the keyboard goes on with the next.
  const current = $derived.by(() => {
    const index = rows.findIndex(({ key }) => key === chosen.key);
    if (index >= 0) return index;
    const group = chosen.key.split(':')[0];
    const first = rows.findIndex((row) => row.group === group);
    const last = rows.findLastIndex((row) => row.group === group);
    return first < 0 ? 1 : Math.min(first + chosen.index, last);
  });
  const unlisted = $derived(
    groups.reduce((sum, group) => sum + status[group] - (status.state?.[group].length ?? 0), 0),
  );

  function moveTo(wanted: number): void {
    const index = Math.max(Math.min(wanted, rows.length - 1), 0);
    const row = rows[index];
    if (row) chosen = { key: row.key, index: index - rows.findIndex(({ group }) => group === row.group) };
    list?.scrollToIndex(index, { align: 'nearest' });
  }

  function open(index: number): void {
    const row = rows[index];
    moveTo(index);
    if (row?.change) openDiff(row.group, row.change);
  }

  function onkeydown(event: KeyboardEvent): void {
    const row = rows[current];
    if (!row || event.ctrlKey || event.metaKey || event.altKey) return;
    const page = Math.floor((list?.getViewportSize() ?? 0) / rowPx);
    const steps = {
      ArrowDown: 1,
      ArrowUp: -1,
      PageDown: page,
      PageUp: -page,
      End: rows.length,
      Home: -rows.length,
    };
    const [, step] = Object.entries(steps).find(([key]) => key === event.key) ?? [];
    if (step !== undefined) moveTo(current + step);
    else if (event.key === 'Enter') open(current);
    else if (event.key === ' ') {
      moveTo(current);
      void move(row.group, row.change?.path);
    } else return;
    event.preventDefault();
  }
</script>

<div class="flex h-full flex-col">
  <div
    role="tree"
    aria-label={t('Changed files')}
    aria-describedby="{id}-keys"
    aria-activedescendant="{id}-{current}"
    tabindex="0"
    class="group min-h-0 flex-1 overflow-y-auto pb-2 normal-nums outline-none select-none"
    {onkeydown}
  >
    <Virtualizer
      bind:this={list}
      data={rows}
      getKey={(row) => row.key}
      itemSize={rowPx}
      keepMounted={[current]}
    >
      {#snippet children(row, index)}
        <ChangeRow
          id="{id}-{index}"
          {row}
          total={status[row.group]}
          current={index === current}
          onclick={() => open(index)}
        />
      {/snippet}
    </Virtualizer>
  </div>
  <p id="{id}-keys" hidden>{t('Enter shows the diff. Space stages or unstages.')}</p>
  {#if unlisted > 0}
    <p class="text-muted border-t px-3 py-1.5 text-xs">
      {t(
        '{n, plural, one {# more file is} other {# more files are}} not listed. “Stage all” and “Commit” cover them too.',
        { n: unlisted },
      )}
    </p>
  {/if}
</div>
