<script lang="ts">
  import type { TextBuffer } from '$features/editor/buffer.svelte';
  import { backend } from '$lib/backend';
  import { coalesced } from '$lib/turns';
  import { setMarks } from './gutter';
  import { lineMarks } from './lineMarks';
  import { repository } from './repository.svelte';

  const { path, buffer }: { path: string; buffer: TextBuffer } = $props();

  const typingPauseMs = 100;

  /** Undefined until it is known, and null if there is none. */
  let baseline = $state<string | null>();
  const text = $derived(buffer.text);

  // The Changes view says why git fails; here the marks just go.
  const load = coalesced(async () => {
    baseline = repository.state ? await backend.git.Baseline(path).catch(() => null) : null;
  });

  $effect(() => {
    void [path, repository.reads];
    void load();
  });

  $effect(() => {
    void text;
    const against = baseline;
    if (against === undefined) return;
    const timer = setTimeout(() => {
      buffer.edit({
        effects: setMarks.of(against === null ? [] : lineMarks(against, buffer.text.toString())),
      });
    }, typingPauseMs);
    return () => clearTimeout(timer);
  });
</script>

<!-- @component Keeps the gutter's marks in step with the typed text and with git's index. It draws nothing itself. -->
