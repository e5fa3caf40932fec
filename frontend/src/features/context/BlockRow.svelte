<script lang="ts">
  import Locate from '@lucide/svelte/icons/locate';
  import ExactText from '$features/timeline/ExactText.svelte';
  import { view } from '$features/timeline/view.svelte';
  import type { Block, Zone } from '$lib/backend';
  import { formatBytes, formatInteger } from '$lib/format';
  import CopyButton from '$lib/markdown/CopyButton.svelte';
  import IconButton from '$lib/ui/IconButton.svelte';
  import { inspector } from './inspector.svelte';
  import { zoneLooks } from './zones';

  const { key, zone, block }: { key: string; zone: Zone; block: Block } = $props();

  const open = $derived(inspector.openBlocks.has(key));
  /** One word, such as "You", doesn't tell one message from the next. */
  const preview = $derived(
    zone.name === 'history' && !block.label.includes(' ') ? block.text.slice(0, 80) : '',
  );
</script>

<div class="relative">
  <span class={['pointer-events-none absolute inset-y-0 left-4 w-0.5 opacity-40', zoneLooks[zone.name].fill]}
  ></span>
  <button
    type="button"
    class="hover:bg-hover flex h-6 w-full items-center gap-2 pr-3 pl-7.5 text-left text-sm"
    title={block.label}
    aria-expanded={open}
    onclick={() => inspector.openBlocks[open ? 'delete' : 'add'](key)}
  >
    <span class="text-muted min-w-0 flex-1 truncate">
      <span class={['text-ink', open && 'font-medium']}>{block.label}</span>
      {preview}
    </span>
    <span class="text-muted">~{formatInteger(block.tokens)}</span>
  </button>
  {#if open}
    <div class="pt-0.5 pr-3 pl-7.5">
      <ExactText text={block.text} label="Text of {block.label}" />
      <div class="text-muted flex items-center py-0.5 text-xs">
        <span class="flex-1">{formatBytes(block.bytes)}</span>
        {#if zone.name === 'history' && block.eventId > 0}
          <IconButton icon={Locate} label="Show in the timeline" onclick={() => view.reveal(block.eventId)} />
        {/if}
        <CopyButton text={block.text} label="Copy text" />
      </div>
    </div>
  {/if}
</div>
