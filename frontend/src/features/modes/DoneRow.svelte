<script lang="ts">
  import CircleCheck from '@lucide/svelte/icons/circle-check';
  import TriangleAlert from '@lucide/svelte/icons/triangle-alert';
  import { feedHere } from '$features/session/here';
  import type { RowProps } from '$features/session/rows';
  import { eventsOf } from '$features/session/transcript';
  import { openTask } from '$features/tasks/open';
  import { Attempt } from '$lib/attempt.svelte';
  import { backend } from '$lib/backend';
  import { t } from '$lib/i18n';
  import Button from '$lib/ui/Button.svelte';
  import Note from '$lib/ui/Note.svelte';

  const { event }: RowProps<'execution_done'> = $props();

  const feed = feedHere();
  const merging = new Attempt();
  const { task, title, branch, steps, verified, failing, unchecked, leftovers } = $derived(event.data);
  const merged = $derived(
    event.data.merged ||
      eventsOf(feed.transcript, 'task_merged').some(({ id, data }) => id > event.id && data.task === task),
  );
  const Icon = $derived(failing > 0 ? TriangleAlert : CircleCheck);
</script>

<section class="my-1.5 flex gap-2 rounded-lg border p-3" aria-label={t('Task done')}>
  <Icon size={16} class={['mt-0.5 shrink-0', failing > 0 ? 'text-warning' : 'text-success']} />
  <div class="flex min-w-0 flex-1 flex-col gap-0.5 normal-nums wrap-anywhere">
    <p class="font-medium">{t('Done: {title}', { title })}</p>
    <p class="text-muted text-sm">
      {t('{n, plural, one {# step is} other {# steps are}} committed on {branch}.', { n: steps, branch })}
      {merged ? t('The work is in your folder.') : t('Your folder is unchanged until you merge.')}
    </p>
    {#if verified + failing + unchecked > 0}
      <p class={['text-sm', failing > 0 ? 'text-warning' : 'text-muted']}>
        {t('Invariants: {verified} verified, {failing} failing, {unchecked} unchecked.', {
          verified,
          failing,
          unchecked,
        })}
      </p>
    {/if}
    {#if leftovers}
      <p class="text-muted text-sm">
        {t('Changes that no step listed are kept in {folder}.', { folder: leftovers })}
      </p>
    {/if}
    <div class="my-1 flex flex-wrap gap-2 pt-1 last:mb-0">
      {#if !merged}
        <Button
          variant={failing > 0 ? 'secondary' : 'primary'}
          disabled={merging.busy || feed.active}
          onclick={() => merging.run(() => backend.tasks.Merge(feed.id, task))}
        >
          {t('Merge into your branch')}
        </Button>
      {/if}
      <Button onclick={() => openTask(task, failing > 0 ? 'verification' : 'plan')}>
        {t('Open the task')}
      </Button>
    </div>
    {#if merging.problem}<Note tone="danger">{merging.problem}</Note>{/if}
  </div>
</section>
