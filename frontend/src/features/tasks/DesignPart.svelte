<script lang="ts">
  import Plus from '@lucide/svelte/icons/plus';
  import X from '@lucide/svelte/icons/x';
  import { tick } from 'svelte';
  import { t } from '$lib/i18n';
  import Markdown from '$lib/markdown/Markdown.svelte';
  import Button from '$lib/ui/Button.svelte';
  import IconButton from '$lib/ui/IconButton.svelte';
  import InPlace from './edit/InPlace.svelte';
  import Words from './edit/Words.svelte';
  import Heading from './Heading.svelte';
  import type { OpenTask } from './task.svelte';

  const { task }: { task: OpenTask } = $props();

  let writing = $state(false);
  let prose = $state<HTMLElement>();
  let list = $state<HTMLElement>();

  const readonly = $derived(task.isReadonly('sdd.json'));
  const { decisions } = $derived(task.edits);
  const problem = $derived(task.problemAt('design'));

  async function toggleWriting(): Promise<void> {
    writing = !writing;
    await tick();
    if (writing) prose?.querySelector('textarea')?.focus();
  }

  async function addDecision(): Promise<void> {
    decisions.push({ decision: '', rationale: '' });
    await tick();
    list?.querySelector<HTMLElement>('li:last-child textarea')?.focus();
  }
</script>

{#if task.isBroken('sdd.json') && !task.stranded}
  <p class="text-muted text-sm">{t('The design shows once sdd.json is mended.')}</p>
{:else}
  <section aria-label={t('Approach')} bind:this={prose}>
    <Heading title={t('Approach')}>
      {#if !readonly && task.edits.design}
        <Button variant="quiet" class="-mr-2.5" onclick={toggleWriting}>
          {writing ? t('verb|Preview') : t('verb|Edit')}
        </Button>
      {/if}
    </Heading>
    {#if writing || problem || !task.edits.design}
      <InPlace
        label={t('Approach')}
        placeholder={t('How the task is solved, in Markdown')}
        bind:value={task.edits.design}
        onfocus={() => (writing = true)}
        {readonly}
        {problem}
      />
    {:else}
      <Markdown text={task.edits.design} />
    {/if}
  </section>
  <section aria-label={t('Decisions')}>
    <Heading title={t('Decisions')} />
    <ul bind:this={list} class="mb-2 divide-y rounded-md border empty:hidden">
      {#each decisions as decision, index (index)}
        <li class="flex items-start gap-2 py-1.5 pr-1.5 pl-3">
          <div class="min-w-0 flex-1">
            <InPlace
              label={t('Decision {number}', { number: index + 1 })}
              placeholder={t('What was chosen')}
              class="font-medium"
              problem={task.problemAt(`decisions[${index}].decision`)}
              bind:value={decision.decision}
              {readonly}
            />
            <InPlace
              label={t('Reason for decision {number}', { number: index + 1 })}
              placeholder={t('Why, and instead of what')}
              class="text-muted text-sm"
              problem={task.problemAt(`decisions[${index}].rationale`)}
              bind:value={decision.rationale}
              {readonly}
            />
          </div>
          {#if !readonly}
            <IconButton
              icon={X}
              label={t('Remove {name}', { name: t('Decision {number}', { number: index + 1 }) })}
              onclick={() => decisions.splice(index, 1)}
            />
          {/if}
        </li>
      {/each}
    </ul>
    {#if !readonly}<Button onclick={addDecision}><Plus size={13} />{t('Add a decision')}</Button>{/if}
  </section>
  <section aria-label={t('Components')}>
    <Heading title={t('Components')} />
    <Words
      addLabel={t('Add a component')}
      problemAt={(index) => task.problemAt('components', index)}
      bind:words={task.edits.components}
      {readonly}
    />
  </section>
{/if}
