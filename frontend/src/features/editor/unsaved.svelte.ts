import { on } from 'svelte/events';
import { backend, onPush } from '$lib/backend';
import { notices } from '$lib/notices.svelte';
import { coalesced } from '$lib/turns';
import { detailsOf } from './copies';
import { tabs } from './tabs.svelte';

const copyDelayMs = 250;
/** Large files are copied less often, so that typing in them stays smooth. */
const charactersPerMs = 2000;

/** Stores the copies of unsaved text now, and rejects if one can't be stored. */
export function keepUnsaved(): Promise<void> {
  return tabs.keepUnsaved();
}

/** Keeps the backend told of unsaved edits, and copies of them stored, for as long as the calling component lives. */
export function followUnsavedFiles(): void {
  const paths = () => tabs.unsaved.map(({ realPath }) => realPath);
  const report = coalesced(() => backend.project.SetUnsaved(paths()).catch(notices.report));
  const keep = coalesced(() => keepUnsaved().catch(notices.report));
  let timer: ReturnType<typeof setTimeout> | undefined;

  $effect(() => {
    void tabs.unsaved;
    void report();
    void keep();
  });
  const texts = $derived(tabs.unsaved.map((file) => ({ file, text: file.buffer?.text })));
  $effect(() => {
    for (const { file } of texts) detailsOf(file);
    const longest = Math.max(0, ...texts.map(({ text }) => text?.length ?? 0));
    if (texts.length === 0) return;
    timer ??= setTimeout(
      () => {
        timer = undefined;
        void keep();
      },
      copyDelayMs + longest / charactersPerMs,
    );
  });
  $effect(() => onPush('resync', report));
  $effect(() => on(window, 'beforeunload', () => void keep()));
}
