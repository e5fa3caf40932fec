<script lang="ts">
  import { t } from '$lib/i18n';
  import Note from '$lib/ui/Note.svelte';

  const { text }: { text: string } = $props();

  const [cause, ...output] = $derived(text.split('\n'));
</script>

<!-- @component A failure, with what git or its hooks printed below its first line. -->
{#if cause}<Note tone="danger">{cause}</Note>{/if}
{#if output.length > 0}
  <!-- svelte-ignore a11y_no_noninteractive_tabindex (it scrolls) -->
  <pre
    role="region"
    aria-label={t('Git’s output')}
    tabindex="0"
    class="bg-surface max-h-40 shrink-0 overflow-y-auto rounded-md border p-2 font-mono text-xs wrap-anywhere whitespace-pre-wrap">{output.join(
      '\n',
    )}</pre>
{/if}
