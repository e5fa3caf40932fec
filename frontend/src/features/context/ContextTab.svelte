<script lang="ts">
  import NotebookPen from '@lucide/svelte/icons/notebook-pen';
  import { untrack } from 'svelte';
  import InspectedChild from '$features/agents/InspectedChild.svelte';
  import { session } from '$features/session/session.svelte';
  import { view } from '$features/timeline/view.svelte';
  import { t } from '$lib/i18n';
  import Button from '$lib/ui/Button.svelte';
  import IconButton from '$lib/ui/IconButton.svelte';
  import Note from '$lib/ui/Note.svelte';
  import { editNotebook } from './editing';
  import { inspector } from './inspector.svelte';
  import NoRequest from './NoRequest.svelte';
  import StepChart from './StepChart.svelte';
  import StepFigures from './StepFigures.svelte';
  import StepNav from './StepNav.svelte';
  import StepNotes from './StepNotes.svelte';
  import Views from './Views.svelte';
  import { describeCost } from './words';

  const { steps, previewing, figures } = $derived(inspector);
  const overview = $derived(inspector.overview.value);

  inspector.watch();

  $effect(() => {
    const { inspected } = view;
    if (inspected === undefined || !overview || !inspector.overview.fresh) return;
    view.inspected = undefined;
    untrack(() => inspector.reveal(inspected, overview));
  });
</script>

<div class="flex h-full flex-col">
  <InspectedChild />
  {#if steps === 0 && !previewing}
    <NoRequest />
  {:else}
    <section
      aria-label={t('Context inspector')}
      class="@container flex min-h-0 flex-1 flex-col overflow-y-auto"
    >
      <div class="flex h-10 shrink-0 items-center px-3">
        <StepNav />
        <Button
          class="aria-pressed:bg-selected! aria-pressed:border-accent mx-1.5 h-6!"
          aria-pressed={previewing}
          title={t('What would be sent now, with your edits and your draft')}
          onclick={() => (previewing ? inspector.go(steps) : inspector.preview())}
        >
          {t('Next request')}
        </Button>
        <IconButton
          icon={NotebookPen}
          label={t('Edit the notebook')}
          disabled={session.elsewhere}
          onclick={editNotebook}
        />
      </div>
      {#if overview?.steps.length}
        <StepChart steps={overview.steps} window={overview.limits?.window ?? 0}>
          {#if overview.cost > 0}<li>{t('Session: {cost}', { cost: describeCost(overview) })}</li>{/if}
        </StepChart>
      {:else if inspector.overview.failure}
        <div class="px-3">
          <Note tone="danger">
            {t('The chart can’t be shown. {problem}', { problem: inspector.overview.failure })}
          </Note>
        </div>
      {/if}
      <!-- It has room for one note, so that the views stay put under a drag. -->
      <div class="min-h-16 shrink-0 px-3 pt-2 pb-1">
        {#if figures}<StepFigures step={figures} /><StepNotes step={figures} />{/if}
      </div>
      <Views />
      {#if inspector.transcript.edited && !previewing}
        <div class="bg-chrome flex shrink-0 items-center gap-2 border-t py-1.5 pr-2 pl-3 text-sm">
          <p role="status" class="flex-1">
            {t('Your edits apply from the next request on. This step stays as it was sent.')}
          </p>
          <Button class="h-6!" onclick={() => inspector.preview()}>{t('Preview the edits')}</Button>
        </div>
      {/if}
    </section>
  {/if}
</div>
