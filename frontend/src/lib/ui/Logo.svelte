<script lang="ts">
  const { size }: { size: number } = $props();
</script>

<img src="/logo.svg" alt="" width={size} height={size} draggable="false" />
