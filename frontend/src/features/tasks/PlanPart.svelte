<script lang="ts">
  import Plus from '@lucide/svelte/icons/plus';
  import { tick } from 'svelte';
  import { t } from '$lib/i18n';
  import Button from '$lib/ui/Button.svelte';
  import InPlace from './edit/InPlace.svelte';
  import Row from './edit/Row.svelte';
  import Words from './edit/Words.svelte';
  import { blankStep, freshId } from './edits';
  import Heading from './Heading.svelte';
  import Step from './Step.svelte';
  import type { OpenTask } from './task.svelte';

  const { task }: { task: OpenTask } = $props();

  let part: HTMLElement;

  const { steps } = $derived(task.edits);
  const { learned } = $derived(task.sheet.task);

  async function focusStep(index: number): Promise<void> {
    await tick();
    const step = part.querySelectorAll('[data-step]')[index];
    (step?.querySelector('textarea') ?? part.querySelector<HTMLElement>('[data-add-step]'))?.focus();
  }

  function insert(index: number): void {
    // An earlier step's id would bring its reviews along.
    const id = freshId('step-', [...steps, ...task.sheet.steps, ...task.sheet.progress.steps]);
    steps.splice(index, 0, blankStep(id));
    task.unfolded.set(id, true);
    void focusStep(index);
  }

  function move(from: number, to: number): void {
    if (to < 0 || to >= steps.length) return;
    steps.splice(to, 0, ...steps.splice(from, 1));
    void focusStep(to);
  }

  function remove(index: number): void {
    const [step] = steps.splice(index, 1);
    if (!step) return;
    const waiting = steps.filter(({ dependsOn }) => dependsOn.includes(step.id));
    for (const each of waiting) each.dependsOn = each.dependsOn.filter((id) => id !== step.id);
    void focusStep(Math.max(index - 1, 0));
    task.offerUndo(t('The step is removed.'), ({ edits: { steps: now } }) => {
      if (now.some(({ id }) => id === step.id)) return;
      now.splice(index, 0, step);
      for (const each of now) if (waiting.some(({ id }) => id === each.id)) each.dependsOn.push(step.id);
    });
  }
</script>

{#if !task.isBroken('task.json') || task.edits.intent}
  <section aria-label={t('Intent')}>
    <Heading title={t('Intent')} />
    <InPlace
      label={t('Intent')}
      placeholder={t('What you want, and why')}
      readonly={task.isReadonly('task.json')}
      problem={task.problemAt('intent')}
      bind:value={task.edits.intent}
    />
    {#if !task.isReadonly('task.json') || task.edits.tags.length > 0}
      <Row label={t('Tags')}>
        <Words
          addLabel={t('Add a tag')}
          readonly={task.isReadonly('task.json')}
          problemAt={(index) => task.problemAt('tags', index)}
          bind:words={task.edits.tags}
        />
      </Row>
    {/if}
  </section>
{/if}
<section aria-label={t('Steps')} bind:this={part}>
  <Heading title={t('Steps')} />
  <ol class="pt-1">
    {#each steps as step, index (step.id)}
      <Step
        {task}
        {index}
        bind:step={() => step, (changed) => (steps[index] = changed)}
        onmove={(by) => move(index, index + by)}
        oninsert={() => insert(index + 1)}
        onremove={() => remove(index)}
      />
    {/each}
  </ol>
  {#if steps.length === 0}
    <p class="text-muted pb-2 text-sm">
      {task.isBroken('plan.json')
        ? t('The steps show once plan.json is mended.')
        : t('No steps yet. Each one is implemented, reviewed and committed by itself.')}
    </p>
  {/if}
  {#if !task.isReadonly('plan.json')}
    <Button data-add-step onclick={() => insert(steps.length)}><Plus size={13} />{t('Add a step')}</Button>
  {/if}
</section>
{#if learned.length > 0}
  <section aria-label={t('Learned')}>
    <Heading title={t('Learned')} />
    <ul class="marker:text-muted list-disc pl-4 normal-nums">
      {#each learned as line, index (index)}<li class="py-0.5 wrap-anywhere">{line}</li>{/each}
    </ul>
  </section>
{/if}
