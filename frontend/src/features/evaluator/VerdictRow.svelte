<script lang="ts">
  import CircleCheck from '@lucide/svelte/icons/circle-check';
  import CircleX from '@lucide/svelte/icons/circle-x';
  import TriangleAlert from '@lucide/svelte/icons/triangle-alert';
  import type { RowProps } from '$features/session/rows';
  import { t } from '$lib/i18n';
  import { said } from '$lib/i18n/said';
  import Markdown from '$lib/markdown/Markdown.svelte';
  import CheckList from './CheckList.svelte';

  const { event }: RowProps<'evaluated'> = $props();

  const { judgement, round, maxRounds, summary, failure, findings = [], checks = [] } = $derived(event.data);
  const look = $derived(
    {
      approved: { icon: CircleCheck, color: 'text-success', title: t('The evaluator approved the work') },
      rejected: {
        icon: CircleX,
        color: 'text-danger',
        title: round < maxRounds ? t('The work was sent back') : t('The work was rejected in the last round'),
      },
      unjudged: { icon: TriangleAlert, color: 'text-warning', title: t('The work was not judged') },
    }[judgement],
  );
  const notPassed = $derived(checks.filter(({ outcome }) => outcome !== 'ok'));
</script>

<section aria-label={t('Evaluation')} class="my-1.5 flex gap-2 rounded-lg border p-3">
  <look.icon size={16} class={['mt-0.5 shrink-0', look.color]} />
  <div class="flex min-w-0 flex-1 flex-col gap-1 wrap-anywhere">
    <p class="font-medium">{look.title}</p>
    {#if notPassed.length > 0}<div><CheckList key="evaluated {event.id}" checks={notPassed} /></div>{/if}
    {#if summary}<div class="text-muted"><Markdown text={summary} /></div>{/if}
    {#if findings.length > 0}
      <ul class="list-disc pl-4">
        {#each findings as finding, index (index)}<li><Markdown text={finding} /></li>{/each}
      </ul>
    {/if}
    {#if failure}
      <p class="text-muted">{said(failure)} {t('The changes are kept.')}</p>
    {/if}
  </div>
</section>
