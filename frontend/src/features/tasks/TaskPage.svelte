<script lang="ts">
  import { Tabs } from 'bits-ui';
  import { untrack } from 'svelte';
  import { t } from '$lib/i18n';
  import { TaskControls } from './controls.svelte';
  import DesignPart from './DesignPart.svelte';
  import { followKnowledge } from './follow.svelte';
  import Matrix from './Matrix.svelte';
  import { shownParts, shownTasks, type TaskPart } from './parts.svelte';
  import PartTabs from './PartTabs.svelte';
  import PlanPart from './PlanPart.svelte';
  import SaveBar from './SaveBar.svelte';
  import type { OpenTask } from './task.svelte';
  import TaskHeader from './TaskHeader.svelte';
  import TaskNotes from './TaskNotes.svelte';

  const props: { task: OpenTask } = $props();

  const task = untrack(() => props.task);
  const controls = new TaskControls(task);
  const part = $derived(shownParts.get(task.id) ?? 'plan');
  const parts = $derived([
    { id: 'plan', title: t('noun|Plan'), count: task.edits.steps.length },
    { id: 'design', title: t('Design') },
    {
      id: 'verification',
      title: t('Verification'),
      count: task.edits.invariants.length,
      alarm: task.sheet.matrix.rows.some(({ state }) => state === 'failing') ? t('invariant|Failing') : '',
    },
  ]);

  followKnowledge(task.refresh, () => task.sheet.status === 'running');
  $effect(() => controls.settle());
  // Once the edits are typed back, no bar tells of the clash, and an approval would cover what is not shown.
  $effect(() => {
    if (task.clashed && !task.dirty) untrack(() => task.prefer('disk'));
  });
  $effect(() => {
    task.keep();
    void task.recheck();
  });
  $effect(() => {
    const { actions } = controls;
    untrack(() => shownTasks.set(task.id, actions));
    return () => shownTasks.delete(task.id);
  });
</script>

<section aria-label={t('Task {id}', { id: task.id })} data-task={task.id} class="@container h-full">
  <Tabs.Root
    class="flex h-full flex-col"
    bind:value={() => part, (id) => shownParts.set(task.id, id as TaskPart)}
  >
    <header class="shrink-0 border-b px-4 pt-3">
      <div class="mx-auto max-w-200">
        <TaskHeader {task} {controls} />
        <PartTabs label={t('Parts of the task')} {parts} />
      </div>
    </header>
    {#each parts as { id } (id)}
      <Tabs.Content value={id} class="relative min-h-0 flex-1 overflow-y-auto px-4" tabindex={-1}>
        {#if id === part}
          <div class="mx-auto flex max-w-200 flex-col gap-4 pt-3 pb-8">
            <TaskNotes {task} />
            {#if id === 'plan'}
              <PlanPart {task} />
            {:else if id === 'design'}
              <DesignPart {task} />
            {:else}
              <Matrix {task} {controls} />
            {/if}
          </div>
        {/if}
      </Tabs.Content>
    {/each}
    {#if task.dirty}<SaveBar {task} {controls} />{/if}
  </Tabs.Root>
</section>
