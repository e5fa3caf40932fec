import type { Command as EditorCommand, EditorView } from '@codemirror/view';
import { editorAround } from './editable';
import { takesCommands } from './extensions';
import { lastFocused } from './focus';
import { tabs } from './tabs.svelte';

/** The editor that an editing command works on: the one that had the focus, or else the one that is shown. */
export function targetEditor(): EditorView | undefined {
  const { id, active } = tabs.panes.focused;
  const shown = editorAround(document.querySelector(`#${id}-panel .cm-editor`) ?? undefined);
  return [editorAround(lastFocused()), active?.seat?.buffer?.view, shown].find((view) =>
    view?.state.facet(takesCommands),
  );
}

/** Whether the focus is in the editor, its find widget included. */
export function inEditor(): boolean {
  return targetEditor()?.dom.contains(document.activeElement) ?? false;
}

export function inText(): boolean {
  return targetEditor()?.contentDOM === document.activeElement;
}

export function onEditor(action: EditorCommand | ((view: EditorView) => void)) {
  return {
    // A view is not reactive, but the buffer that it comes with is.
    enabled: () => tabs.active?.seat?.buffer !== undefined || targetEditor() !== undefined,
    run: () => {
      const view = targetEditor();
      if (!inEditor()) view?.focus();
      if (view) action(view);
    },
  };
}
