<script lang="ts">
  import type { Snippet } from 'svelte';
  import Note from '$lib/ui/Note.svelte';

  interface Props {
    tone: 'success' | 'warning' | 'danger';
    text: string;
    /** Buttons. */
    children?: Snippet;
  }

  const { tone, text, children }: Props = $props();
</script>

<div class="bg-sunken flex flex-wrap items-center gap-2 rounded-md border px-2.5 py-1.5">
  <div class="min-w-0 flex-1 basis-56 whitespace-pre-line"><Note {tone}>{text}</Note></div>
  {@render children?.()}
</div>
