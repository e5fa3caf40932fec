<script lang="ts">
  import { commands } from '$lib/commands.svelte';
  import { tabs } from './tabs.svelte';

  const file = $derived(tabs.active?.file);
</script>

{#if file?.buffer && file.base}
  {const { line, column } = $derived(file.buffer.cursor)}
  <button
    type="button"
    title="Go to line"
    class="hover:text-ink"
    onclick={() => commands.run('edit.goToLine')}
  >
    Ln {line}, Col {column}
  </button>
  <span title="Encoding">{file.base.encoding}</span>
  <span title="Line ends">{file.base.lineEnding}</span>
{/if}
