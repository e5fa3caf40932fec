<script lang="ts">
  import LoaderCircle from '@lucide/svelte/icons/loader-circle';

  const { size = 14 }: { size?: number } = $props();
</script>

<LoaderCircle {size} class="shrink-0 motion-safe:animate-spin" />
