<script lang="ts">
  import Bot from '@lucide/svelte/icons/bot';
  import CircleCheck from '@lucide/svelte/icons/circle-check';
  import CircleX from '@lucide/svelte/icons/circle-x';
  import { openChild } from '$features/agents/open';
  import LineAction from '$features/timeline/LineAction.svelte';
  import type { StepProgress, StepReview, StepSession, TaskSheet } from '$lib/backend';
  import { formatMoment } from '$lib/format';
  import { t } from '$lib/i18n';
  import { said } from '$lib/i18n/said';
  import { notices } from '$lib/notices.svelte';
  import Note from '$lib/ui/Note.svelte';
  import StepCommit from './StepCommit.svelte';

  const { sheet, progress }: { sheet: TaskSheet; progress: StepProgress } = $props();

  const record = $derived(sheet.steps.find(({ id }) => id === progress.id));
  const reviews = $derived(record?.reviews ?? []);
  // A worker that is sent back goes on in its session, which is listed only for its first round.
  const workers = $derived(
    [...new Set([...reviews, progress].map(({ round }) => round))].flatMap((round) => {
      const worker = progress.sessions.findLast((each) => each.agent !== 'reviewer' && each.round <= round);
      return worker ? [{ ...worker, round }] : [];
    }),
  );
  // A reviewer that has answered is shown as its review.
  const reviewers = $derived(
    progress.sessions.filter(
      ({ agent, session }) => agent === 'reviewer' && !reviews.some((review) => review.session === session),
    ),
  );
  const history = $derived([...workers, ...reviewers, ...reviews].sort((a, b) => a.round - b.round));
</script>

{#snippet link(label: string, session: string)}
  <span class="ml-auto shrink-0 text-xs">
    <LineAction {label} onclick={() => openChild(session).catch(notices.report)} />
  </span>
{/snippet}

{#snippet agent(part: StepSession)}
  {const judges = $derived(part.agent === 'reviewer')}
  <li class="flex gap-2 px-2.5 py-1">
    <Bot size={14} class="text-muted mt-1.25 shrink-0" />
    <div class="min-w-0 flex-1">
      <p class="flex flex-wrap items-center gap-x-2 font-medium">
        {judges ? t('Reviewer') : t('Round {round}', { round: part.round })}
        {@render link(judges ? t('Reviewer’s session') : t('Worker’s session'), part.session)}
      </p>
      {#if part === workers.at(-1) && progress.summary && progress.state !== 'working'}
        <p class="text-muted line-clamp-6 pb-1 wrap-anywhere whitespace-pre-line">{progress.summary}</p>
      {/if}
    </div>
  </li>
{/snippet}

{#snippet review({ number, verdict, summary, findings, session, model, at }: StepReview)}
  {const Icon = $derived(verdict === 'approved' ? CircleCheck : CircleX)}
  <li class="flex gap-2 px-2.5 py-1">
    <Icon size={14} class={['mt-1.25 shrink-0', verdict === 'approved' ? 'text-success' : 'text-danger']} />
    <div class="min-w-0 flex-1">
      <p class="flex min-h-6 flex-wrap items-center gap-x-2">
        <span class="font-medium" title={[model, at && formatMoment(at)].filter(Boolean).join(' · ')}>
          {verdict === 'approved'
            ? t('Review {number}: approved', { number })
            : t('Review {number}: rejected', { number })}
        </span>
        {#if session}{@render link(t('Reviewer’s session'), session)}{/if}
      </p>
      {#if summary}<p class="text-muted pb-1 wrap-anywhere whitespace-pre-line">{said(summary)}</p>{/if}
      <ul class="marker:text-muted list-disc pb-1 pl-4 empty:hidden">
        {#each findings as { text, path, line }, index (index)}
          <li class="wrap-anywhere whitespace-pre-line">
            {#if path}<code class="text-muted font-mono text-xs">{path}{line ? `:${line}` : ''}</code>{/if}
            {text}
          </li>
        {/each}
      </ul>
    </div>
  </li>
{/snippet}

<!-- @component What happened to a step: who worked on it, each review, and its commit. -->
<ul
  aria-label={t('Work on this step')}
  class="mt-1 divide-y rounded-md border text-sm normal-nums empty:hidden"
>
  {#each history as entry, index (index)}
    {#if 'verdict' in entry}{@render review(entry)}{:else}{@render agent(entry)}{/if}
  {/each}
  {#if progress.note}
    <li class="px-2.5 py-1.5">
      <Note tone={progress.state === 'failed' ? 'danger' : 'warning'}>{said(progress.note)}</Note>
    </li>
  {/if}
  {#if record?.files}<StepCommit task={sheet.id} {progress} files={record.files} />{/if}
</ul>
