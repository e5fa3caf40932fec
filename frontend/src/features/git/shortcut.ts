import { Prec } from '@codemirror/state';
import { EditorView } from '@codemirror/view';
import { commands } from '$lib/commands.svelte';
import { matchesShortcut } from '$lib/shortcut';

/** The editor would take the keys of the Changes view for "find previous", which Shift+F3 also does. */
export const changesShortcut = Prec.highest(
  EditorView.domEventHandlers({
    keydown(event) {
      const { shortcut } = commands.find('view.git') ?? {};
      if (shortcut && matchesShortcut(event, shortcut)) commands.handleKey(event);
      return event.defaultPrevented;
    },
  }),
);
