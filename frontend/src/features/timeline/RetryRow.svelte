<script lang="ts">
  import RotateCw from '@lucide/svelte/icons/rotate-cw';
  import type { RetryEntry } from '$features/session/entries';
  import { count, formatSeconds } from '$lib/format';
  import { secondsUntil } from './clock';

  const { entry, latest }: { entry: RetryEntry; latest: boolean } = $props();

  const status = $derived.by(() => {
    if (!latest) return `${count(entry.attempt, 'attempt')} failed`;
    const seconds = secondsUntil(entry.retryAt);
    const when = seconds > 0 ? ` in ${formatSeconds(seconds)}` : '';
    return `Trying again${when} (attempt ${entry.attempt + 1} of ${entry.maxAttempts})`;
  });
</script>

<div class="text-muted flex gap-2 py-0.5">
  <RotateCw size={14} class={['mt-0.75 shrink-0', latest && 'text-warning']} />
  <div class="min-w-0">
    <p class={[latest && 'text-ink']}>{status}</p>
    <p class="text-sm wrap-anywhere">{entry.problem.cause}</p>
  </div>
</div>
