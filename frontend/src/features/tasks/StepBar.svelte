<script lang="ts">
  const { done, steps }: { done: number; steps: number } = $props();

  const maxSegments = 12;
  const segments = $derived(Math.min(steps, maxSegments));
  const filled = $derived(Math.floor((done * segments) / steps));
</script>

<!-- @component Progress, which words beside it must also give. -->
<span class="flex h-1 w-14 shrink-0 gap-0.5" aria-hidden="true">
  {#each { length: segments }, index}
    <span class={['flex-1 rounded-full', index < filled ? 'bg-success' : 'bg-line-strong']}></span>
  {/each}
</span>
