<script lang="ts">
  import Ellipsis from '@lucide/svelte/icons/ellipsis';
  import GitBranch from '@lucide/svelte/icons/git-branch';
  import GitMerge from '@lucide/svelte/icons/git-merge';
  import Pause from '@lucide/svelte/icons/pause';
  import Play from '@lucide/svelte/icons/play';
  import { tabs } from '$features/editor/tabs.svelte';
  import { open as openSession } from '$features/sessions/actions';
  import { t } from '$lib/i18n';
  import Button from '$lib/ui/Button.svelte';
  import Menu, { type MenuItem } from '$lib/ui/Menu.svelte';
  import Note from '$lib/ui/Note.svelte';
  import { plan } from './actions';
  import type { TaskControls } from './controls.svelte';
  import InPlace from './edit/InPlace.svelte';
  import Mark from './Mark.svelte';
  import StepBar from './StepBar.svelte';
  import type { OpenTask } from './task.svelte';
  import { stepsInWords, taskLooks } from './words';

  const { task, controls }: { task: OpenTask; controls: TaskControls } = $props();

  const { id, status, progress, executor } = $derived(task.sheet);
  const { approve, execute, pause, merge, cancel, reopen } = $derived(controls.actions);
  const { branch } = $derived(task.sheet.task);
  const { steps } = $derived(task.sheet.plan);
  const merged = $derived(progress.merged && !task.sheet.unmerged);
  const look = $derived(taskLooks[status]);
  const done = $derived(
    progress.steps.filter((each) => each.state === 'done' && steps.some((step) => step.id === each.id))
      .length,
  );
  const executeLabel = $derived.by(() => {
    if (status === 'paused') return controls.needsApproval ? t('Approve and resume') : t('Resume');
    return controls.needsApproval ? t('Approve and execute') : t('verb|Execute');
  });

  const item = (label: string, run: (() => unknown) | undefined | false | ''): MenuItem[] =>
    run ? [{ label, run }] : [];
  const more = $derived([
    ...item(t('Revise with the agent'), cancel && (() => plan(id))),
    ...item(t('Show the session'), progress.session && (() => openSession(progress.session ?? ''))),
    ...item(t('Merge the committed steps'), status !== 'done' && merge),
    ...['task.json', 'plan.json', 'sdd.json'].flatMap((name) =>
      item(t('Open {path}', { path: name }), () => tabs.openFile(`.transom/knowledge/tasks/${id}/${name}`)),
    ),
    ...item(t('Cancel the task'), cancel).map((each) => ({ ...each, apart: true })),
  ]);
</script>

<div class="flex items-start gap-2">
  <InPlace
    oneLine
    label={t('Title of the task')}
    placeholder={id}
    class="text-lg font-semibold"
    readonly={task.isReadonly('task.json')}
    problem={task.problemAt('title')}
    bind:value={task.edits.title}
  />
  <div class="-mr-1 pt-0.5">
    <Menu label={t('Actions for {title}', { title: id })} items={more}>
      {#snippet trigger()}<Ellipsis size={14} />{/snippet}
    </Menu>
  </div>
</div>
<div class="flex min-h-8.5 flex-wrap items-center gap-x-3 gap-y-1.5 pt-1 pb-0.5 text-sm normal-nums">
  <span role="status" class={['flex items-center gap-1.5 font-medium', look.colour]}>
    <Mark {look} />{look.name}
  </span>
  {#if branch && steps.length > 0}
    <span class="text-muted flex items-center gap-2">
      <StepBar {done} steps={steps.length} />{stepsInWords(done, steps.length)}
    </span>
  {/if}
  {#if branch}
    <span class={['text-muted flex min-w-0 items-center gap-1', !merged && '@max-md:hidden']} title={branch}>
      <GitBranch size={13} class="shrink-0" />
      <span class="max-w-56 truncate">
        {merged ? t('task|Merged') : branch}
      </span>
    </span>
  {/if}
  <div class="flex flex-wrap gap-2 ml-auto" aria-busy={controls.attempt.busy}>
    {#if approve}<Button onclick={approve}>{t('Approve')}</Button>{/if}
    {#if execute}<Button variant="primary" onclick={execute}><Play size={12} />{executeLabel}</Button>{/if}
    {#if executor}
      <Button
        disabled={controls.pausing}
        title={t('The step in hand is finished and committed first.')}
        onclick={pause}
      >
        <Pause size={12} />{controls.pausing ? t('Pausing after this step…') : t('Pause')}
      </Button>
    {/if}
    {#if merge && status === 'done'}
      <Button variant="primary" onclick={merge}><GitMerge size={13} />{t('verb|Merge')}</Button>
    {/if}
    {#if reopen}<Button onclick={reopen}>{t('Reopen')}</Button>{/if}
  </div>
</div>
{#if controls.attempt.problem}
  <div class="py-1 whitespace-pre-line"><Note tone="danger">{controls.attempt.problem}</Note></div>
{/if}
