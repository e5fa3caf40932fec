<script lang="ts">
  import type { Call } from '$features/session/entries';
  import { argumentsInBrief } from './arguments';
  import { revealHidden } from './words';

  const { call }: { call: Call } = $props();

  const { intent, result } = $derived(call);
  /** The line above has a short address in full. */
  const repeats = $derived(
    intent?.address &&
      intent.address.length < 44 &&
      intent.summary.endsWith(intent.address.replace(/^https?:\/\//, '')),
  );
  const sent = $derived(
    repeats ? '' : revealHidden(intent?.address ?? argumentsInBrief(intent?.arguments ?? '')),
  );
  const answer = $derived(
    intent?.effect === 'call' && result?.outcome === 'ok' ? argumentsInBrief(result.content.trim()) : '',
  );
</script>

<!-- @component What a call sent to an MCP server or to the web, and how a server's answer begins. -->
{#if sent}<p class="text-muted truncate font-mono text-xs" title={sent}>{sent}</p>{/if}
{#if answer}<p class="line-clamp-2 border-l-2 pl-2 text-sm normal-nums wrap-anywhere">{answer}</p>{/if}
