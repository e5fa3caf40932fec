<script lang="ts">
  import { untrack } from 'svelte';
  import type { TextBuffer } from '$features/editor/buffer.svelte';
  import type { OpenFile } from '$features/editor/file.svelte';
  import { session } from '$features/session/session.svelte';
  import { t } from '$lib/i18n';
  import { messageOf, notices } from '$lib/notices.svelte';
  import { coalesced } from '$lib/turns';
  import type { Authors } from './authors';
  import { blame, loadAuthors } from './blame.svelte';
  import BlameCard from './BlameCard.svelte';
  import { setGutter } from './gutter';

  const { file, buffer }: { file: OpenFile; buffer: TextBuffer } = $props();

  let authors = $state.raw<Authors>();

  const load = coalesced(async () => {
    try {
      authors = await loadAuthors(file);
    } catch (reason) {
      authors = undefined;
      notices.report(
        t('The blame of {path} can’t be shown. {problem}', { path: file.path, problem: messageOf(reason) }),
      );
    }
  });

  $effect(() => {
    void [file.base, session.transcript.writes];
    if (blame.gutter) void load();
  });

  $effect(() => {
    const shown = blame.gutter ? authors : undefined;
    untrack(() =>
      buffer.edit({ effects: setGutter(buffer.state, shown, (line) => (blame.asked = { file, line })) }),
    );
  });

  $effect(() => () => (blame.asked = undefined));
</script>

<!-- @component Adds the blame gutter and the card for a line to a file's editor. -->
{#each blame.asked?.file === file ? [blame.asked] : [] as asked (asked)}
  <BlameCard
    {file}
    {buffer}
    line={asked.line}
    onclose={() => blame.asked === asked && (blame.asked = undefined)}
  />
{/each}
