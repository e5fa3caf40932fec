<script lang="ts">
  import type { TextBuffer } from '$features/editor/buffer.svelte';
  import type { OpenFile } from '$features/editor/file.svelte';
  import { tabs } from '$features/editor/tabs.svelte';
  import { notices } from '$lib/notices.svelte';
  import { equip } from './equip';
  import { problems } from './problems.svelte';
  import { servers } from './servers.svelte';

  const { file, buffer }: { file: OpenFile; buffer: TextBuffer } = $props();

  const path = $derived(file.realPath);
  const found = $derived(problems.of(path));
  const running = $derived(servers.runsFor(path));

  $effect(() => {
    const twins = tabs.all.flatMap((tab) => (tab.file === file && tab.seat.buffer) || []);
    for (const each of [buffer, ...twins]) equip(each, path, found, running).catch(notices.report);
  });
</script>

<!-- @component Connects a file's editors, in every pane, to its language server. -->
