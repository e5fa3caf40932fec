<script lang="ts">
  import CircleCheck from '@lucide/svelte/icons/circle-check';
  import CircleX from '@lucide/svelte/icons/circle-x';
  import type { RowProps } from '$features/session/rows';
  import Line from '$features/timeline/Line.svelte';
  import { view } from '$features/timeline/view.svelte';
  import type { StepJudge } from '$lib/backend';
  import { t } from '$lib/i18n';
  import { said } from '$lib/i18n/said';

  const { event }: RowProps<'step_reviewed'> = $props();

  const rejections: Record<StepJudge, string> = {
    reviewer: t('The reviewer sent it back'),
    checks: t('A check failed, so it goes back'),
    git: t('It could not be committed, so it goes back'),
  };
  const { approved, by, round, summary = '', findings = [] } = $derived(event.data);
  const key = $derived(`review-${event.id}`);
  const open = $derived(view.isOpen(key, !approved));
  const label = $derived(approved ? t('The reviewer approved it') : rejections[by]);
</script>

<Line icon={approved ? CircleCheck : CircleX} {label} {open} ontoggle={(next) => view.setOpen(key, next)}>
  {#snippet words()}
    <span class={['truncate font-medium', approved ? 'text-success' : 'text-warning']}>{label}</span>
  {/snippet}
  {t('Round {round}', { round })}
</Line>
{#if open}
  <div class="pb-1.5 pl-5.5 text-sm normal-nums wrap-anywhere">
    {#if summary || findings.length === 0}
      <p class="text-muted whitespace-pre-line">{summary ? said(summary) : t('No findings.')}</p>
    {/if}
    {#if findings.length > 0}
      <ul class="mt-0.5 list-disc pl-4" aria-label={t('Findings')}>
        {#each findings as finding, index (index)}<li class="whitespace-pre-line">{said(finding)}</li>{/each}
      </ul>
    {/if}
  </div>
{/if}
