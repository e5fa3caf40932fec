import { Prec } from '@codemirror/state';
import { EditorView } from '@codemirror/view';
import { commands, isEnabled } from '../commands.svelte';

/** Puts the window's shortcuts, which the user can rebind, before an editor's own keys. */
export const windowShortcuts = Prec.high(
  EditorView.domEventHandlers({
    keydown(event) {
      const command = commands.forKey(event);
      if (command && isEnabled(command)) commands.handleKey(event);
      return event.defaultPrevented;
    },
  }),
);
