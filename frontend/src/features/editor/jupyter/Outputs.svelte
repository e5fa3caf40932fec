<script lang="ts">
  import { t } from '$lib/i18n';
  import { sanitized } from '../preview/render';
  import { maxRich, outputsOf } from './outputs';
  import { renderCell, showsSomething } from './rich';
  import Rich from './Rich.svelte';
  import TextOutput from './TextOutput.svelte';

  const { path, stored }: { path: string; stored: unknown[] } = $props();

  const step = 50;
  let shown = $state(step);
  const outputs = $derived(outputsOf(stored));
  const boxes: Record<string, string> = {
    stderr: 'bg-warning/8 -mx-3 rounded-md px-3 py-2',
    error: 'bg-danger/6 -mx-3 rounded-md px-3 py-2',
  };
</script>

<div class="cell-outputs flex flex-col gap-2 px-3 pt-2">
  {#each outputs.slice(0, shown) as output (output)}
    {#if output.kind === 'image'}
      <!-- Plots are drawn for white paper, and often have no background. -->
      <img
        src={output.source}
        alt={output.text || t('Image output')}
        width={output.width}
        class="max-w-full self-start rounded-sm bg-[white] text-[black]"
      />
    {:else if output.kind === 'html' && showsSomething(output.html)}
      <!-- svelte-ignore a11y_no_noninteractive_tabindex -->
      <div role="group" aria-label={t('HTML output')} tabindex="0" class="max-h-160 overflow-auto">
        <Rich {path} text={output.html} render={sanitized} />
      </div>
    {:else if output.kind === 'markdown' && output.text.length <= maxRich}
      <Rich {path} text={output.text} render={(text) => renderCell(text, {})} />
    {:else if output.kind === 'unknown' || (output.kind === 'html' && !output.text)}
      <p class="text-muted text-sm wrap-anywhere">
        {t('This output can’t be shown here: {types}', {
          types: output.kind === 'html' ? 'text/html' : output.types,
        })}
      </p>
    {:else}
      <TextOutput text={output.text} class={boxes[output.kind]} />
    {/if}
  {/each}
  {#if outputs.length > shown}
    <button
      type="button"
      class="text-accent self-start text-sm hover:underline"
      onclick={() => (shown += step)}
    >
      {t('Show more outputs')}
    </button>
  {/if}
</div>
