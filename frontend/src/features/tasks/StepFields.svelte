<script lang="ts">
  import type { PlanStep } from '$lib/backend';
  import { t } from '$lib/i18n';
  import InPlace from './edit/InPlace.svelte';
  import Lines from './edit/Lines.svelte';
  import Links from './edit/Links.svelte';
  import Row from './edit/Row.svelte';
  import Words from './edit/Words.svelte';
  import type { OpenTask } from './task.svelte';

  interface Props {
    task: OpenTask;
    step: PlanStep;
    index: number;
    readonly: boolean;
  }

  let { task, step = $bindable(), index, readonly }: Props = $props();

  const others = $derived(
    task.edits.steps
      .map(({ id, title }, at) => ({ id, name: `${at + 1}. ${title}` }))
      .filter(({ id }) => id !== step.id),
  );

  const problemIn = (field: keyof PlanStep) => (item?: number) =>
    task.problemAt(`steps[${index}].${field}`, item);
</script>

{#if !readonly || step.description}
  <InPlace
    label={t('Description of step {number}', { number: index + 1 })}
    placeholder={t('What the worker needs to know')}
    problem={problemIn('description')()}
    bind:value={step.description}
    {readonly}
  />
{/if}
{#if !readonly || step.criteria.length > 0}
  <Row label={t('Criteria')}>
    <Lines
      labelOf={(number) => t('Criterion {number}', { number })}
      addLabel={t('Add a criterion')}
      placeholder={t('What the reviewer checks')}
      problemAt={problemIn('criteria')}
      bind:lines={step.criteria}
      {readonly}
    />
  </Row>
{/if}
{#if !readonly || step.paths.length > 0}
  <Row label={t('Paths')}>
    <Words
      addLabel={t('Add a path or glob')}
      problemAt={problemIn('paths')}
      bind:words={step.paths}
      {readonly}
    />
  </Row>
{/if}
{#if !readonly || step.tags.length > 0}
  <Row label={t('Tags')}>
    <Words addLabel={t('Add a tag')} problemAt={problemIn('tags')} bind:words={step.tags} {readonly} />
  </Row>
{/if}
{#if (!readonly && others.length > 0) || step.dependsOn.length > 0}
  <Row label={t('Waits for')}>
    <Links
      addLabel={t('Add a dependency')}
      options={others}
      problemAt={problemIn('dependsOn')}
      bind:ids={step.dependsOn}
      {readonly}
    />
  </Row>
{/if}
