<script lang="ts">
  import Plus from '@lucide/svelte/icons/plus';
  import { Portal } from 'bits-ui';
  import { t } from '$lib/i18n';
  import { baseName } from '$lib/paths';
  import type { Drag } from './drag.svelte';

  const { drag }: { drag: Drag } = $props();

  const count = $derived(drag.paths.length);
</script>

<Portal>
  <div
    aria-hidden="true"
    class="bg-raised shadow-popup pointer-events-none fixed z-50 flex items-center gap-1 rounded-md border px-2 py-0.5 text-sm whitespace-nowrap"
    style:left="{drag.at.x + 12}px"
    style:top="{drag.at.y + 12}px"
  >
    {#if drag.copying}<Plus size={12} class="text-success" />{/if}
    {count > 1
      ? t('{count, plural, one {# item} other {# items}}', { count })
      : baseName(drag.paths[0] ?? '')}
  </div>
</Portal>
