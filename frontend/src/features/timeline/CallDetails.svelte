<script lang="ts">
  import type { Call } from '$features/session/entries';
  import CopyButton from '$lib/markdown/CopyButton.svelte';
  import ExactText from './ExactText.svelte';
  import InspectButton from './InspectButton.svelte';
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
    {#if call.deferred}<span class="shrink-0">through <code class="font-mono">call_tool</code></span>{/if}
  </p>
  {#if written}<ExactText text={written} label="Arguments" />{/if}
  {#if call.result}
    <div class="text-muted mt-1 flex items-center text-xs">
      <span class="flex-1">Full result. The model may see only a pointer or a stub.</span>
      {#if call.resultEventId}<InspectButton eventId={call.resultEventId} />{/if}
      <CopyButton text={call.result.content} label="Copy result" />
    </div>
    <ExactText text={call.result.content} label="Full result" />
  {/if}
</div>
