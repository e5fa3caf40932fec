<script lang="ts">
  import type { CommandEntry } from '$features/session/entries';
  import { t } from '$lib/i18n';
  import { said } from '$lib/i18n/said';
  import ExactText from './ExactText.svelte';

  const { entry }: { entry: CommandEntry } = $props();
</script>

<div class="mt-3 mb-1.5 flex flex-col gap-1.5">
  <p class="bg-hover rounded-lg px-3 py-2 font-mono text-sm wrap-anywhere whitespace-pre-wrap">
    {entry.command}
  </p>
  {#if entry.output}<ExactText
      text={said(entry.output)}
      label={t('Output of {command}', { command: entry.command })}
    />{/if}
</div>
