<script lang="ts">
  import { draft } from '$features/session/draft.svelte';
  import { slash, typed } from '$features/session/slash.svelte';
  import { onPush } from '$lib/backend';

  const slashed = $derived(draft.text.startsWith('/'));
  // Until a space follows the name, the list of completions shows this.
  const command = $derived(slashed && /\s/.test(draft.text) ? slash.called(draft.text) : undefined);

  // Skills are files and prompts come from servers, so the list is good only while it is in use.
  $effect(() => {
    if (!slashed) return;
    void slash.load();
    return onPush('extensions', () => void slash.load());
  });
</script>

{#if command?.kind && command.arguments}
  <p class="text-muted truncate px-3 pt-2 font-mono text-xs" title={command.description}>
    {typed(command)}
    {command.arguments}
  </p>
{/if}
