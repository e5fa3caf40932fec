<script lang="ts">
  import type { Look } from './words';

  const { look }: { look: Look } = $props();
</script>

<!-- @component An icon for a state, which words beside it must also give. -->
<look.icon size={14} class={['shrink-0', look.colour, look.spins && 'motion-safe:animate-spin']} />
