<script lang="ts">
  import { t } from '$lib/i18n';
  import Spans from '$lib/markdown/Spans.svelte';
  import { ansiLines } from './ansi';
  import MoreLines from './MoreLines.svelte';
  import { view } from './view.svelte';
  import { revealHidden } from './words';

  const { key, command = '', output = '' }: { key: string; command?: string; output?: string } = $props();

  const folded = 8;
  /** One endless line would fill the panel. */
  const longLine = 'line-clamp-6';
  const all = $derived(ansiLines(output));
  const shown = $derived(view.linesOf(key) ?? folded);
  const lines = $derived(all.slice(-shown));
</script>

<div class="bg-sunken overflow-hidden rounded-md border">
  {#if command}
    <div class={['flex gap-2 px-2.5 py-1.5 font-mono text-sm', all.length > 0 && 'border-b']}>
      <span class="text-muted select-none">$</span>
      <code class="min-w-0 wrap-anywhere whitespace-pre-wrap">{revealHidden(command)}</code>
    </div>
  {/if}
  <MoreLines {key} {folded} total={all.length} shown={lines.length} which="earlier" />
  {#if lines.length > 0}
    <div class="px-2.5 py-1.5 font-mono text-sm" role="group" aria-label={t('Output')}>
      {#each lines as spans, index (index)}
        <div class={['min-h-4.5 wrap-anywhere whitespace-pre-wrap', shown === folded && longLine]}>
          <Spans {spans} />
        </div>
      {/each}
    </div>
  {/if}
</div>
