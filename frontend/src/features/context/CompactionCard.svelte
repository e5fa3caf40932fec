<script lang="ts">
  import Archive from '@lucide/svelte/icons/archive';
  import Locate from '@lucide/svelte/icons/locate';
  import Scissors from '@lucide/svelte/icons/scissors';
  import { session } from '$features/session/session.svelte';
  import Summaries from '$features/timeline/Summaries.svelte';
  import { view } from '$features/timeline/view.svelte';
  import type { Compaction } from '$lib/backend';
  import { formatInteger, formatSaving } from '$lib/format';
  import { t } from '$lib/i18n';
  import { said } from '$lib/i18n/said';
  import Button from '$lib/ui/Button.svelte';
  import IconButton from '$lib/ui/IconButton.svelte';
  import Badge from './Badge.svelte';
  import { editSummary } from './editing';
  import { inspector } from './inspector.svelte';
  import PathList from './PathList.svelte';

  const { compaction }: { compaction: Compaction } = $props();

  const { eventId, step, archive, brief = '', detailed = '', files = [] } = $derived(compaction);
  const title = $derived(said(compaction.title));
  const Icon = $derived(archive ? Archive : Scissors);

  function showChanges(): void {
    if (step > inspector.steps) inspector.preview();
    else inspector.go(step);
    inspector.view = 'changes';
  }
</script>

<article class="flex gap-2 border-b p-3" aria-label={title}>
  <Icon size={14} class="text-muted mt-0.75 shrink-0" />
  <div class="min-w-0 flex-1">
    <div class="flex items-baseline gap-2">
      <p class="min-w-0 flex-1 font-medium wrap-anywhere first-letter:uppercase">{title}</p>
      {#if !compaction.current}<Badge text={compaction.undone ? t('undone') : t('superseded')} />{/if}
      <span class="shrink-0 text-sm">{formatSaving(compaction)}</span>
    </div>
    {#if archive}<Summaries {brief} {detailed} />{/if}
    {#if files.length > 0}
      <p class="text-muted mt-2 text-xs">{t('Files kept, as they were then')}</p>
      <PathList paths={files} label={t('Files kept')} />
    {/if}
    <div class="mt-2 flex flex-wrap items-center gap-1.5">
      {#if compaction.current && !session.elsewhere}
        <Button onclick={() => session.editContext(inspector.id, { edit: 'undo', target: eventId })}>
          {t('Undo')}
        </Button>
        {#if archive}<Button onclick={() => editSummary(compaction)}>{t('Edit the summary')}</Button>{/if}
      {/if}
      <Button variant="quiet" class="first:-ml-2.5" onclick={showChanges}>
        {step > inspector.steps ? t('Preview') : t('Step {step}', { step: formatInteger(step) })}
      </Button>
      <span class="text-muted ml-auto flex items-center gap-1.5 text-xs">
        {t('id {id}', { id: eventId })}
        <IconButton
          icon={Locate}
          label={t('Show in the timeline')}
          onclick={() => view.reveal(eventId, session.inspected)}
        />
      </span>
    </div>
  </div>
</article>
