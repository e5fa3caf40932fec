<script lang="ts">
  import ClipboardList from '@lucide/svelte/icons/clipboard-list';
  import { feedHere } from '$features/session/here';
  import type { RowProps } from '$features/session/rows';
  import { eventsOf } from '$features/session/transcript';
  import { openTask } from '$features/tasks/open';
  import { t } from '$lib/i18n';
  import Button from '$lib/ui/Button.svelte';

  const { event }: RowProps<'task_written'> = $props();

  const feed = feedHere();
  const { task, title, steps, withdrawn } = $derived(event.data);
  const writes = $derived(eventsOf(feed.transcript, 'task_written').filter(({ data }) => data.task === task));
</script>

<!-- A plan is several files, and each call has its line. The card follows the last. -->
{#if writes.at(-1)?.id === event.id && steps > 0}
  <section class="my-1.5 flex flex-wrap items-center gap-2 rounded-lg border p-3" aria-label={t('mode|Plan')}>
    <ClipboardList size={16} class="text-accent mt-0.5 shrink-0 self-start" />
    <div class="min-w-32 flex-1 wrap-anywhere">
      <p class="font-medium">{title}</p>
      <p class="text-muted text-sm">
        {t('A plan of {n, plural, one {# step} other {# steps}}.', { n: steps })}
        {#if withdrawn}{t('It has changed, and needs your approval again.')}{/if}
      </p>
    </div>
    <Button onclick={() => openTask(task)}>{t('Open the plan')}</Button>
  </section>
{/if}
