<script lang="ts">
  import FolderCog from '@lucide/svelte/icons/folder-cog';
  import { feedHere } from '$features/session/here';
  import type { RowProps } from '$features/session/rows';
  import { eventsOf } from '$features/session/transcript';
  import CommandBlock from '$features/timeline/CommandBlock.svelte';
  import Line from '$features/timeline/Line.svelte';
  import { view } from '$features/timeline/view.svelte';
  import { formatDuration } from '$lib/format';
  import { t } from '$lib/i18n';
  import SetUpOutput from './SetUpOutput.svelte';

  const { event }: RowProps<'set_up_started'> = $props();

  const feed = feedHere();
  const { id, title, command } = $derived(event.data);
  const ended = $derived(eventsOf(feed.transcript, 'set_up_ended').find(({ data }) => data.id === id)?.data);
  const busy = $derived(!ended && (feed.transcript.runningSince ?? Infinity) <= Date.parse(event.time));
  const failed = $derived(ended?.outcome === 'failed');
  const open = $derived(view.isOpen(id, busy || failed));
</script>

<Line
  icon={FolderCog}
  label={t('Set up a worktree for “{title}”', { title })}
  {busy}
  {open}
  ontoggle={(now) => view.setOpen(id, now)}
>
  {#if failed}<span class="text-danger">{t('Failed')}</span>
  {:else if !busy && ended?.outcome !== 'ok'}{t('Stopped')}{/if}
  {#if ended}{formatDuration(ended.durationMs)}{/if}
</Line>
{#if open}
  <div class="pb-1 pl-5.5">
    {#if busy}<SetUpOutput sessionId={feed.id} {id} {command} />
    {:else}<CommandBlock key={id} {command} output={ended?.output} />{/if}
  </div>
{/if}
