<script lang="ts">
  const { added, removed }: { added: number; removed: number } = $props();
</script>

<span class="flex shrink-0 gap-1.5 text-xs font-medium">
  {#if added > 0}<span class="text-success">+{added}</span>{/if}
  {#if removed > 0}<span class="text-danger">−{removed}</span>{/if}
</span>
