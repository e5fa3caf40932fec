<script lang="ts">
  import { followSearch } from '$features/search/follow.svelte';
  import { onPush } from '$lib/backend';
  import { commands } from '$lib/commands.svelte';
  import { matchesShortcut } from '$lib/shortcut';
  import { secondShortcuts } from './commands';
  import { history } from './history.svelte';
  import { quick } from './quick.svelte';
  import QuickInput from './QuickInput.svelte';

  const mouseButtons: Partial<Record<number, string>> = { 3: 'navigate.back', 4: 'navigate.forward' };

  history.follow();
  followSearch();
  $effect(() => onPush('search', ({ search }) => search?.reindexed && quick.refresh()));
  $effect(() => () => quick.close());

  function run(event: Event, id: string | undefined): void {
    if (!id) return;
    event.preventDefault();
    if (!document.querySelector('[aria-modal="true"]')) void commands.run(id);
  }

  function onkeydown(event: KeyboardEvent): void {
    const [id] = Object.entries(secondShortcuts).find(([, keys]) => matchesShortcut(event, keys)) ?? [];
    if (id && !event.defaultPrevented && !commands.rebound.has(id) && !commands.forKey(event)) run(event, id);
  }
</script>

<svelte:window {onkeydown} onmouseup={(event) => run(event, mouseButtons[event.button])} />

{#if quick.isOpen}<QuickInput />{/if}
