import { backend, onPush } from '$lib/backend';
import { notices } from '$lib/notices.svelte';
import { coalesced } from '$lib/turns';
import { tabs } from './tabs.svelte';

/** Keeps the backend told which files have unsaved edits, for as long as the calling component lives. */
export function reportUnsavedFiles(): void {
  const paths = () => tabs.unsaved.map(({ realPath }) => realPath);
  const report = coalesced(() => backend.project.SetUnsaved(paths()).catch(notices.report));

  $effect(() => {
    void tabs.unsaved;
    void report();
  });
  $effect(() => onPush('resync', report));
}
