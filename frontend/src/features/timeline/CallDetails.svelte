<script lang="ts">
  import type { Call } from '$features/session/entries';
  import CopyButton from '$lib/markdown/CopyButton.svelte';
  import ExactText from './ExactText.svelte';
  import { argumentsOf } from './words';

  const { call }: { call: Call } = $props();

  const written = $derived(
    argumentsOf(call)
      .map(([name, value]) => `${name}: ${value}`)
      .join('\n'),
  );
</script>

<div class="pb-1">
  <p class="text-muted flex h-6 items-center gap-1 text-xs">
    The model called <code class="truncate font-mono">{call.name}</code>
  </p>
  {#if written}<ExactText text={written} label="Arguments" />{/if}
  {#if call.result}
    <div class="text-muted mt-1 flex items-center justify-between text-xs">
      The model was given
      <CopyButton text={call.result.content} label="Copy result" />
    </div>
    <ExactText text={call.result.content} label="What the model was given" />
  {/if}
</div>
