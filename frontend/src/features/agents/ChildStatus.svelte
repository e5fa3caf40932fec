<script lang="ts">
  import type { Progress } from './progress';
  import { type ChildState, stateWords } from './words';

  const { progress }: { progress: Progress } = $props();

  const tones: Partial<Record<ChildState, string>> = {
    asking: 'text-accent',
    error: 'text-danger',
    limit: 'text-warning',
    needs_input: 'text-warning',
  };
  const { state: now, detail } = $derived(progress);
</script>

<span class="text-muted min-w-0 flex-1 truncate text-sm normal-nums" title={detail || undefined}>
  <span class={['font-medium', tones[now]]}>{stateWords[now]}</span>
  {#if detail && detail !== stateWords[now]}· {detail}{/if}
</span>
