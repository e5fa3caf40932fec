import { untrack } from 'svelte';
import { tabs } from '$features/editor/tabs.svelte';
import { session } from '$features/session/session.svelte';
import { backend, onPush, type UnmergedFile } from '$lib/backend';
import { messageOf } from '$lib/notices.svelte';
import { coveredBy } from '$lib/paths';
import { coalesced } from '$lib/turns';
import { workplace } from './workplace.svelte';

/** The changes that are only in a worktree, as things stand. Make it while a component starts. */
export class Unmerged {
  /** It is absent until they are known. */
  files = $state.raw<UnmergedFile[]>();
  problem = $state('');

  constructor(name: () => string) {
    const refresh = coalesced(async () => {
      if (!name()) return;
      try {
        this.files = await backend.worktrees.Unmerged(name());
        this.problem = '';
      } catch (reason) {
        this.problem = messageOf(reason);
      }
    });
    const unsaved = $derived(tabs.files.filter((file) => file.unsaved).length);
    $effect(() => {
      void [name(), workplace.edition, session.feed?.active, unsaved];
      untrack(() => void refresh());
    });
    $effect(() =>
      onPush('files', ({ paths = [] }) => {
        if (this.files?.map(({ path }) => path).some(coveredBy(paths))) void refresh();
      }),
    );
  }
}
