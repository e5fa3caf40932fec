<script lang="ts">
  import WandSparkles from '@lucide/svelte/icons/wand-sparkles';
  import { describeAside } from '$features/session/aside';
  import type { CommandEntry } from '$features/session/entries';
  import type { Aside } from '$lib/backend';
  import { t } from '$lib/i18n';
  import { said } from '$lib/i18n/said';
  import Note from '$lib/ui/Note.svelte';
  import ExactText from './ExactText.svelte';
  import Line from './Line.svelte';
  import { view } from './view.svelte';

  const { entry, aside }: { entry: CommandEntry; aside: Aside } = $props();

  const label = $derived(said(entry.command));
  const open = $derived(view.isOpen(entry.key));
</script>

<!-- @component A request outside any run, such as a rewrite in the editor. -->
<Line icon={WandSparkles} {label} {open} ontoggle={(next) => view.setOpen(entry.key, next)}>
  {#if aside.failure}{t('Not finished')}{/if}
</Line>
{#if open}
  <div class="flex flex-col gap-1.5 pt-0.5 pb-1.5 pl-5.5">
    <p class="text-muted text-xs">{describeAside(aside)}</p>
    {#if aside.failure}<Note tone="warning">{said(aside.failure)}</Note>{/if}
    {#if entry.output}
      <ExactText text={entry.output} label={t('Output of {command}', { command: label })} />
    {/if}
    <p class="text-muted text-xs">{t('The request, as sent')}</p>
    <ExactText text={aside.request} label={t('The request, as sent')} />
  </div>
{/if}
