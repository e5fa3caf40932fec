<script lang="ts">
  import { said } from '$lib/i18n/said';

  const { text }: { text: string } = $props();

  const share = $derived(/^\d+%/.exec(text)?.[0]);
</script>

<p role="status" class="text-muted flex items-center gap-2 text-sm">
  {#if share}
    <span class="bg-hover h-1 w-24 shrink-0 overflow-hidden rounded-full">
      <span class="bg-accent block h-full" style:width={share}></span>
    </span>
  {/if}
  <span class="truncate">{said(text)}</span>
</p>
