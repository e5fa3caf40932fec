<script lang="ts">
  const { text, label }: { text: string; label: string } = $props();
</script>

<!-- svelte-ignore a11y_no_noninteractive_tabindex (the keyboard must be able to scroll it) -->
<pre
  class="bg-sunken max-h-72 overflow-y-auto rounded-md border px-2.5 py-1.5 font-mono text-xs wrap-anywhere whitespace-pre-wrap [tab-size:4]"
  role="group"
  aria-label={label}
  tabindex="0">{text}</pre>
