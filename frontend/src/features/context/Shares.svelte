<script lang="ts">
  import type { Block } from '$lib/backend';
  import { formatInteger, formatShare } from '$lib/format';
  import { inspector } from './inspector.svelte';
  import { formatBlockCost } from './words';

  const { blocks }: { blocks: Block[] } = $props();

  const sum = (figure: 'tokens' | 'cachedTokens' | 'cost'): number =>
    blocks.reduce((total, block) => total + block[figure], 0);
  const reported = $derived(inspector.inspection.value?.step.size.basis === 'reported');
</script>

<!-- @component The outline's three columns of figures, for some blocks together. -->
<span class="grid shrink-0 grid-cols-(--figures) text-right text-sm">
  <span>{formatInteger(sum('tokens'))}</span>
  <span>{reported ? formatShare(sum('cachedTokens'), sum('tokens')) : '–'}</span>
  <span>{formatBlockCost(sum('cost'))}</span>
</span>
