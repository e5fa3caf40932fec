<script lang="ts">
  import type { TextBuffer } from '$features/editor/buffer.svelte';
  import type { OpenFile } from '$features/editor/file.svelte';
  import { tabs } from '$features/editor/tabs.svelte';
  import { rewrites } from './open.svelte';
  import RewriteCard from './RewriteCard.svelte';

  const { file, buffer }: { file: OpenFile; buffer: TextBuffer } = $props();

  const rewrite = $derived(rewrites.get(buffer));

  $effect(() => {
    const [shown, of] = [rewrite, file];
    return () => {
      // Nobody waits for the reply once the tab is closed.
      queueMicrotask(() => tabs.files.includes(of) || shown?.close());
    };
  });
</script>

<!-- @component The card of a file's rewrite, which moves into the editor's text. -->
{#each rewrite ? [rewrite] : [] as shown (shown)}
  <div hidden><RewriteCard rewrite={shown} {buffer} /></div>
{/each}
