<script lang="ts">
  import Check from '@lucide/svelte/icons/check';
  import ChevronDown from '@lucide/svelte/icons/chevron-down';
  import Ellipsis from '@lucide/svelte/icons/ellipsis';
  import type { PlanStep } from '$lib/backend';
  import { t } from '$lib/i18n';
  import Button from '$lib/ui/Button.svelte';
  import IconButton from '$lib/ui/IconButton.svelte';
  import Menu from '$lib/ui/Menu.svelte';
  import Spinner from '$lib/ui/Spinner.svelte';
  import Banner from './Banner.svelte';
  import InPlace from './edit/InPlace.svelte';
  import { same } from './edit/merge';
  import StepFields from './StepFields.svelte';
  import StepWork from './StepWork.svelte';
  import type { OpenTask } from './task.svelte';
  import { isInHand, shortCommit, stepInWords } from './words';

  interface Props {
    task: OpenTask;
    step: PlanStep;
    index: number;
    onmove: (by: 1 | -1) => void;
    oninsert: () => void;
    onremove: () => void;
  }

  let { task, step = $bindable(), index, onmove, oninsert, onremove }: Props = $props();

  /** A longer plan begins folded, as an outline. */
  const maxUnfolded = 12;

  const { sheet } = $derived(task);
  const number = $derived(index + 1);
  const progress = $derived(sheet.progress.steps.find(({ id }) => id === step.id));
  const stage = $derived(progress?.state ?? 'pending');
  const busy = $derived(isInHand(stage) && sheet.executor !== '');
  const fixed = $derived(sheet.fixed.includes(step.id));
  const readonly = $derived(fixed || task.isReadonly('plan.json'));
  const stored = $derived(sheet.plan.steps.find(({ id }) => id === step.id));
  const open = $derived(
    task.unfolded.get(step.id) ??
      (sheet.progress.steps.length > 0
        ? isInHand(stage) || stage === 'failed'
        : task.edits.steps.length <= maxUnfolded),
  );
  const colour = $derived.by(() => {
    if (busy) return 'text-accent';
    if (stage === 'failed') return 'text-danger';
    return isInHand(stage) ? 'text-warning' : 'text-muted';
  });
  const items = $derived([
    ...(index > 0 ? [{ label: t('Move up'), run: () => onmove(-1) }] : []),
    ...(number < task.edits.steps.length ? [{ label: t('Move down'), run: () => onmove(1) }] : []),
    { label: t('Add a step below'), run: oninsert },
    { label: t('Remove'), apart: true, run: onremove },
  ]);

  function onkeydown(event: KeyboardEvent): void {
    if (readonly || !event.altKey || event.ctrlKey || !/^Arrow(Up|Down)$/.test(event.key)) return;
    event.preventDefault();
    onmove(event.key === 'ArrowUp' ? -1 : 1);
  }
</script>

<li data-step aria-label={t('Step {number}', { number })} class="group/step flex gap-3">
  <div class="flex flex-col items-center gap-1 pt-0.5" aria-hidden="true">
    <span
      class={[
        'grid size-5.5 shrink-0 place-items-center rounded-full text-xs font-medium',
        stage === 'done' ? 'bg-added text-success' : [colour, !busy && 'border-line-strong border'],
      ]}
    >
      {#if stage === 'done'}<Check size={13} />{:else if busy}<Spinner size={18} />{:else}{number}{/if}
    </span>
    <span class="bg-line mb-0.5 w-px flex-1 group-last/step:hidden"></span>
  </div>
  <div class={['flex min-w-0 flex-1 flex-col gap-1', open ? 'pb-5' : 'pb-3']}>
    <div class="flex items-start gap-2">
      <InPlace
        oneLine
        label={t('Title of step {number}', { number })}
        placeholder={t('What this step does')}
        class="font-medium"
        problem={task.problemAt(`steps[${index}].title`)}
        bind:value={step.title}
        {readonly}
        {onkeydown}
      />
      <div class="-mr-1 flex h-6.5 shrink-0 items-center">
        <span class={['px-1 text-sm', colour]}>
          {#if stage === 'done' && progress?.commit}
            <span class="sr-only">{stepInWords(stage, false)}</span>
            <code class="font-mono text-xs">{shortCommit(progress.commit)}</code>
          {:else}
            {stepInWords(stage, busy)}
          {/if}
        </span>
        {#if !readonly}
          <Menu label={t('Actions for step {number}', { number })} {items}>
            {#snippet trigger()}<Ellipsis size={14} />{/snippet}
          </Menu>
        {/if}
        <IconButton
          icon={ChevronDown}
          label={t('Details of step {number}', { number })}
          aria-expanded={open}
          class={[open && 'rotate-180']}
          onclick={() => task.unfolded.set(step.id, !open)}
        />
      </div>
    </div>
    {#if fixed && stored && !same(stored, step)}
      <Banner
        tone="warning"
        text={t('This step was taken up while you edited it, so it can no longer change.')}
      >
        <Button onclick={() => (step = structuredClone(stored))}>{t('Restore it')}</Button>
      </Banner>
    {/if}
    {#if open}
      <StepFields {task} {index} {readonly} bind:step />
      {#if progress && stage !== 'pending'}<StepWork {sheet} {progress} />{/if}
    {/if}
  </div>
</li>
