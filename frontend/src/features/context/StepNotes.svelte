<script lang="ts">
  import type { Step } from '$lib/backend';
  import { t } from '$lib/i18n';
  import { said } from '$lib/i18n/said';
  import { marksOf } from './chart';
  import { inspector } from './inspector.svelte';
  import Mark from './Mark.svelte';

  const { step }: { step: Step } = $props();

  const compactions = $derived(
    inspector.overview.value?.compactions.filter((each) => each.step === step.number) ?? [],
  );
  const notes = $derived({
    miss: step.miss && said(step.miss.text),
    // A miss that follows from a compaction already tells of it.
    compaction: step.miss?.kind === 'changed' ? '' : compactions.map(({ title }) => said(title)).join('; '),
    summary: t('This step asked the model for a summary of the history.'),
    milestone: t('Task ended: {summary}', { summary: step.milestone ?? '' }),
  });
  const caveat = $derived(inspector.inspection.value?.note);
</script>

{#each marksOf(step).filter((kind) => notes[kind]) as kind (kind)}
  <p class="mt-0.5 flex gap-1.5 text-sm">
    <Mark {kind} /><span
      class="line-clamp-3 min-w-0 first-letter:uppercase wrap-anywhere"
      title={notes[kind]}
    >
      {notes[kind]}
    </span>
  </p>
{/each}
{#if caveat}<p class="text-muted mt-1 text-sm wrap-anywhere">{said(caveat)}</p>{/if}
