<script lang="ts">
  import type { TextBuffer } from '$features/editor/buffer.svelte';
  import type { OpenFile } from '$features/editor/file.svelte';

  const {}: { file: OpenFile; buffer: TextBuffer } = $props();
</script>
