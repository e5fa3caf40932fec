<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import CommandBlock from '$features/timeline/CommandBlock.svelte';
  import LineAction from '$features/timeline/LineAction.svelte';
  import type { Invariant, MatrixRow } from '$lib/backend';
  import { formatDuration, formatMoment } from '$lib/format';
  import { t } from '$lib/i18n';
  import IconButton from '$lib/ui/IconButton.svelte';
  import InPlace from './edit/InPlace.svelte';
  import Mark from './Mark.svelte';
  import type { OpenTask } from './task.svelte';
  import { invariantLooks, shortCommit, uncheckedReasons } from './words';

  interface Props {
    task: OpenTask;
    invariant: Invariant;
    row: MatrixRow;
    index: number;
    readonly: boolean;
    onremove: () => void;
  }

  let { task, invariant = $bindable(), row, index, readonly, onremove }: Props = $props();

  let chosen = $state<boolean>();

  const { id } = $derived(invariant);
  const { last, reason } = $derived(row);
  const look = $derived(invariantLooks[row.state]);
  const showsOutput = $derived(chosen ?? row.state === 'failing');
  const facts = $derived.by(() => {
    if (!last || last.state === 'unchecked') return '';
    const commit = last.commit && shortCommit(last.commit);
    return [
      reason && (last.state === 'verified' ? t('Last passed') : t('Last failed')),
      last.at && formatMoment(last.at),
      formatDuration(last.durationMs ?? 0),
      commit && last.dirty ? t('{commit} with uncommitted changes', { commit }) : commit,
    ]
      .filter(Boolean)
      .join(' · ');
  });
</script>

<li aria-label={t('Invariant {id}', { id })} class="group/row flex gap-2.5 py-1.5 pr-1.5 pl-3">
  <span class="pt-1.5"><Mark {look} /></span>
  <div class="min-w-0 flex-1">
    <InPlace
      label={t('What {id} says', { id })}
      placeholder={t('What must hold')}
      class="font-medium"
      problem={task.problemAt(`invariants[${index}].text`)}
      bind:value={invariant.text}
      {readonly}
    />
    <div class="flex gap-2 font-mono text-sm">
      <span class="text-muted pt-0.75 select-none" aria-hidden="true">$</span>
      <InPlace
        label={t('Command of {id}', { id })}
        placeholder={t('A command that exits with 0 if it holds')}
        spellcheck="false"
        problem={task.problemAt(`invariants[${index}].command`)}
        bind:value={() => invariant.command ?? '', (command) => (invariant.command = command)}
        {readonly}
      />
    </div>
    <p class="text-muted flex min-h-6 flex-wrap items-center gap-x-2 text-xs">
      <span class={['font-medium', look.colour]}>{look.name}</span>
      {#if reason}<span>{uncheckedReasons[reason]}</span>{/if}
      {#if facts}<span>{facts}</span>{/if}
      {#if last?.output}
        <LineAction
          label={showsOutput ? t('Hide the output') : t('Show the output')}
          onclick={() => (chosen = !showsOutput)}
        />
      {/if}
    </p>
    {#if last?.output && showsOutput}
      <div class="pt-0.5 pb-1.5"><CommandBlock key="invariant {task.id} {id}" output={last.output} /></div>
    {/if}
  </div>
  {#if !readonly}
    <IconButton
      icon={X}
      label={t('Remove {name}', { name: id })}
      class="opacity-0 group-focus-within/row:opacity-100 group-hover/row:opacity-100"
      onclick={onremove}
    />
  {/if}
</li>
