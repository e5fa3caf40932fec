import type { Text } from '@codemirror/state';
import { untrack } from 'svelte';
import { tabs } from '$features/editor/tabs.svelte';
import { onPush } from '$lib/backend';
import { inTurn, searchAgain } from './again';
import { replacer } from './replacer.svelte';
import { search } from './search.svelte';

const typingPauseMs = 200;

/** Keeps the results in step with the backend and the open files. Call it while a component starts, once for each project. */
export function followSearch(): void {
  untrack(() => {
    search.restore();
    replacer.forget();
  });
  $effect(() => onPush('search', (push) => push.search && search.receive(push.search)));
  $effect(() => onPush('resync', () => search.running && search.run()));

  const searched = new WeakSet<Text>();
  $effect(() => {
    if (!search.answered) return;
    const open = tabs.files.flatMap(({ realPath, buffer }) =>
      buffer ? { realPath, text: buffer.text } : [],
    );
    const timer = setTimeout(() => {
      for (const { realPath, text } of open) {
        if (!searched.has(text)) void inTurn(() => searchAgain(realPath));
        searched.add(text);
      }
    }, typingPauseMs);
    return () => clearTimeout(timer);
  });
}
