<script lang="ts">
  const { text, title, strong = false }: { text: string; title?: string; strong?: boolean } = $props();
</script>

<span
  {title}
  class={[
    'max-w-28 shrink-0 truncate rounded-sm border px-1 text-xs',
    strong ? 'border-accent text-accent' : 'border-line-strong text-muted',
  ]}
>
  {text}
</span>
