<script lang="ts">
  import type { LucideIcon } from '@lucide/svelte';
  import { commands, keysOf } from '$lib/commands.svelte';
  import IconButton from '$lib/ui/IconButton.svelte';

  const { icon, label, command }: { icon: LucideIcon; label: string; command: string } = $props();

  const keys = $derived(keysOf(commands.find(command)));
</script>

<IconButton
  {icon}
  {label}
  title={keys ? `${label} (${keys})` : label}
  aria-pressed={commands.find(command)?.checked?.()}
  class="aria-pressed:bg-selected! aria-pressed:text-accent! size-5.5! aria-pressed:ring aria-pressed:ring-inset"
  onmousedown={(event) => event.preventDefault()}
  onclick={() => commands.run(command)}
/>
