<script lang="ts">
  import ScanText from '@lucide/svelte/icons/scan-text';
  import TriangleAlert from '@lucide/svelte/icons/triangle-alert';
  import type { TranscriptionEntry } from '$features/session/entries';
  import { t } from '$lib/i18n';
  import { said } from '$lib/i18n/said';
  import ExactText from './ExactText.svelte';
  import Line from './Line.svelte';
  import QuietLine from './QuietLine.svelte';
  import { view } from './view.svelte';

  const { entry }: { entry: TranscriptionEntry } = $props();

  const { text, failure } = $derived(entry.read);
  const open = $derived(view.isOpen(entry.key));
</script>

{#if failure}
  <QuietLine icon={TriangleAlert} warning>
    {t('The model can’t see an image, and its text was not read. {problem}', { problem: said(failure) })}
  </QuietLine>
{:else if !text}
  <QuietLine icon={ScanText}>{t('The model can’t see an image, and no text was found in it.')}</QuietLine>
{:else}
  <Line
    icon={ScanText}
    label={t('Read the text in an image for the model')}
    {open}
    ontoggle={(next) => view.setOpen(entry.key, next)}
  />
  {#if open}<div class="pt-0.5 pb-1.5 pl-5.5">
      <ExactText {text} label={t('What the agent was told')} />
    </div>{/if}
{/if}
