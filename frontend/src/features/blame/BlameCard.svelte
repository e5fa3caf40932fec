<script lang="ts">
  import { Popover } from 'bits-ui';
  import { onMount } from 'svelte';
  import type { TextBuffer } from '$features/editor/buffer.svelte';
  import type { OpenFile } from '$features/editor/file.svelte';
  import { Attempt } from '$lib/attempt.svelte';
  import { t } from '$lib/i18n';
  import Note from '$lib/ui/Note.svelte';
  import Spinner from '$lib/ui/Spinner.svelte';
  import { authorOf } from './authors';
  import { loadAuthors } from './blame.svelte';
  import StepDetails from './StepDetails.svelte';

  interface Props {
    file: OpenFile;
    buffer: TextBuffer;
    line: number;
    onclose: () => void;
  }

  const { file, buffer, line, onclose }: Props = $props();

  const loading = new Attempt();
  let author = $state.raw<ReturnType<typeof authorOf>>();

  const anchor = {
    getBoundingClientRect(): DOMRect {
      const { view, text } = buffer;
      const place = view?.coordsAtPos(text.line(Math.min(line, text.lines)).from);
      const frame = view?.scrollDOM.getBoundingClientRect() ?? new DOMRect();
      // The line may be scrolled out of sight.
      const top = Math.min(Math.max(place?.top ?? 0, frame.top), frame.bottom);
      return new DOMRect(Math.max(place?.left ?? 0, frame.left), top, 0, view?.defaultLineHeight);
    },
  };

  function close(): void {
    buffer.focus();
    onclose();
  }

  onMount(async () => {
    const { text } = buffer;
    author = await loading.run(async () => authorOf(await loadAuthors(file), text, line));
  });
</script>

<Popover.Root bind:open={() => true, close}>
  <Popover.Portal>
    <Popover.Content
      customAnchor={anchor}
      trapFocus={false}
      align="start"
      sideOffset={2}
      collisionPadding={8}
      role="dialog"
      aria-label={t('Who wrote line {line}', { line })}
      class="bg-raised shadow-popup relative z-40 w-90 rounded-lg border p-3 outline-none"
      onCloseAutoFocus={(event) => event.preventDefault()}
    >
      {#if loading.problem}
        <Note tone="danger">{loading.problem}</Note>
      {:else if !loading.succeeded}
        <p class="text-muted flex items-center gap-2" role="status">
          <Spinner />{t('Looking through the sessions…')}
        </p>
      {:else if author === 'unsaved'}
        <p role="status">{t('You changed line {line}, and haven’t saved it yet.', { line })}</p>
      {:else if !author}
        <p role="status">{t('No session of this project wrote line {line} as it is now.', { line })}</p>
      {:else}
        <StepDetails span={author} onleave={onclose} />
      {/if}
    </Popover.Content>
  </Popover.Portal>
</Popover.Root>
