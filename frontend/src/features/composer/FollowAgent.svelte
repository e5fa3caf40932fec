<script lang="ts">
  import { type Tab, tabs } from '$features/editor/tabs.svelte';
  import { session } from '$features/session/session.svelte';
  import { pathIn } from '$features/worktree/files';
  import { onPush } from '$lib/backend';
  import { notices } from '$lib/notices.svelte';
  import { coalesced } from '$lib/turns';
  import { isFollowing, placeOf } from './follow';

  let wanted: ReturnType<typeof placeOf>;
  /** The tab that was opened only to follow, and which gives way to the next. */
  let borrowed: Tab | undefined;

  /** To show another tab would take away whatever has the focus in this one. */
  const isUserThere = (): boolean => document.activeElement?.closest('main') != null;

  const show = coalesced(async () => {
    if (!wanted || isUserThere()) return;
    const { line } = wanted;
    const path = await pathIn(session.feed, wanted.path);
    const open = tabs.files.find((file) => file.path === path || file.realPath === path);
    if (open?.unsaved) return;
    // The line is one of the new text.
    await open?.refresh();
    if (isUserThere()) return;
    const [before, left] = [tabs.all, borrowed];
    const opening = tabs.openFile(open?.path ?? path, line, { quietly: true });
    const shown = tabs.active;
    if (shown !== left) borrowed = shown && before.includes(shown) ? undefined : shown;
    if (left && left !== shown && before.includes(left) && !left.file?.unsaved) await tabs.close(left);
    await opening;
  });

  $effect(() =>
    onPush('event', ({ event }) => {
      if (event?.type !== 'tool_result' || event.session !== session.id || !isFollowing()) return;
      const place = placeOf(event.data);
      if (!place) return;
      wanted = place;
      show().catch(notices.report);
    }),
  );

  /** A tab that the user goes into is theirs. */
  function keep(): void {
    if (isUserThere() && tabs.active === borrowed) borrowed = undefined;
  }
</script>

<svelte:document onfocusin={keep} />
