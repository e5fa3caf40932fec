<script lang="ts">
  import type { CommandEntry } from '$features/session/entries';
  import ExactText from './ExactText.svelte';

  const { entry }: { entry: CommandEntry } = $props();
</script>

<div class="mt-3 mb-1.5 flex flex-col gap-1.5">
  <p class="bg-hover rounded-lg px-3 py-2 font-mono text-sm wrap-anywhere whitespace-pre-wrap">
    {entry.command}
  </p>
  {#if entry.output}<ExactText text={entry.output} label="Output of {entry.command}" />{/if}
</div>
