<script lang="ts">
  import type { Step } from '$lib/backend';
  import { marksOf } from './chart';
  import { inspector } from './inspector.svelte';
  import Mark from './Mark.svelte';

  const { step }: { step: Step } = $props();

  const compactions = $derived(
    inspector.overview.value?.compactions.filter((each) => each.step === step.number) ?? [],
  );
  const notes = $derived({
    miss: step.miss?.text,
    // A miss that follows from a compaction already tells of it.
    compaction: step.miss?.kind === 'changed' ? '' : compactions.map(({ title }) => title).join('; '),
    summary: 'This step asked the model for a summary of the history.',
    milestone: `Task ended: ${step.milestone}`,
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
{#if caveat}<p class="text-muted mt-1 text-sm wrap-anywhere">{caveat}</p>{/if}
