<script lang="ts">
  import { ansiLines } from '$features/timeline/ansi';
  import { t } from '$lib/i18n';
  import Spans from '$lib/markdown/Spans.svelte';

  const { text, class: look = '' }: { text: string; class?: string } = $props();

  const [tailLines, moreLines, maxLineLength] = [10, 500, 5000];
  let headLines = $state(30);

  const lines = $derived(text.replace(/\n+$/, '').split('\n'));
  const hidden = $derived(Math.max(lines.length - headLines - tailLines, 0));

  function spansOf(part: string[]) {
    const cut = part.map((line) => {
      if (line.length <= maxLineLength) return line;
      // A progress bar is one long line, of which only the end shows.
      const last = line.slice(line.trimEnd().lastIndexOf('\r') + 1);
      return last.length > maxLineLength ? `${last.slice(0, maxLineLength)}…` : last;
    });
    return ansiLines(cut.join('\n')).flatMap((line) => [...line, { text: '\n', classes: '' }]);
  }
</script>

{#snippet block(part: string[])}
  <pre class="font-mono text-sm wrap-anywhere whitespace-pre-wrap"><Spans spans={spansOf(part)} /></pre>
{/snippet}

<div class={look}>
  {@render block(hidden > 0 ? lines.slice(0, headLines) : lines)}
  {#if hidden > 0}
    <button
      type="button"
      class="text-accent my-1 text-sm hover:underline"
      onclick={() => (headLines += moreLines)}
    >
      {hidden > moreLines
        ? t('Show {step} more of {n, plural, one {# hidden line} other {# hidden lines}}', {
            step: moreLines,
            n: hidden,
          })
        : t('Show {n, plural, one {# hidden line} other {# hidden lines}}', { n: hidden })}
    </button>
    {@render block(lines.slice(-tailLines))}
  {/if}
</div>
