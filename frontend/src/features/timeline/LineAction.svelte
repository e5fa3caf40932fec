<script lang="ts">
  const { label, onclick }: { label: string; onclick: () => unknown } = $props();
</script>

<!-- @component A small button among the facts at the end of a line. -->
<button
  type="button"
  class="text-ink relative h-6 rounded-sm font-medium underline-offset-2 hover:underline"
  {onclick}
>
  {label}
</button>
