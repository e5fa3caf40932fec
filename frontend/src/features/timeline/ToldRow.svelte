<script lang="ts">
  import Megaphone from '@lucide/svelte/icons/megaphone';
  import type { ToldEntry } from '$features/session/entries';
  import { t } from '$lib/i18n';
  import ExactText from './ExactText.svelte';
  import Line from './Line.svelte';
  import { view } from './view.svelte';

  const { entry }: { entry: ToldEntry } = $props();

  const open = $derived(view.isOpen(entry.key));
</script>

<Line
  icon={Megaphone}
  label={t('Told the agent what happened')}
  {open}
  ontoggle={(next) => view.setOpen(entry.key, next)}
/>
{#if open}
  <div class="pt-0.5 pb-1.5 pl-5.5"><ExactText text={entry.text} label={t('What the agent was told')} /></div>
{/if}
