<script lang="ts">
  import { untrack } from 'svelte';
  import { draft } from '$features/session/draft.svelte';
  import { session } from '$features/session/session.svelte';
  import { onPush } from '$lib/backend';
  import { workplace } from './workplace.svelte';

  /** Other processes send no pushes, so they are looked for while the user writes or the offer stands. */
  const pollMs = 4000;
  const watching = $derived(draft.text !== '' || Boolean(workplace.now?.writers.length));

  $effect(() => {
    void [session.all, session.id, workplace.edition, watching];
    untrack(() => void workplace.refresh());
  });

  $effect(() => {
    if (!watching) return;
    const timer = setInterval(() => void (document.hasFocus() && workplace.refresh()), pollMs);
    return () => clearInterval(timer);
  });

  $effect(() => onPush('settings', workplace.refresh));
</script>

<!-- @component Keeps the shown session's place up to date, and holds the list of worktrees. -->
{#if workplace.listing}
  {#await import('./WorktreesDialog.svelte') then { default: WorktreesDialog }}
    <WorktreesDialog onclose={() => (workplace.listing = false)} />
  {/await}
{/if}
