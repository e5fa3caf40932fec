<script lang="ts">
  const { size }: { size: number } = $props();
</script>

<img src="/logo.svg" alt="" width={size} height={size} class="[zoom:var(--zoom,1)]" draggable="false" />
