import { openSearchPanel, search } from '@codemirror/search';
import type { Extension } from '@codemirror/state';
import { EditorView, type Panel } from '@codemirror/view';
import { flushSync, mount, unmount, untrack } from 'svelte';
import { Finder } from './finder.svelte';
import FindWidget from './FindWidget.svelte';

const finders = new WeakMap<EditorView, Finder>();

/** An editor's find widget, while it is open. */
export function finderOf(view: EditorView | undefined): Finder | undefined {
  return view && finders.get(view);
}

function createPanel(view: EditorView): Panel {
  const dom = Object.assign(document.createElement('div'), { className: 'cm-find' });
  const finder = new Finder(view);
  const widget = mount(FindWidget, { target: dom, props: { finder } });
  finders.set(view, finder);
  return {
    dom,
    top: true,
    update: (update) => untrack(() => finder.update(update)),
    destroy() {
      finder.stop();
      if (finders.get(view) === finder) finders.delete(view);
      void unmount(widget);
    },
  };
}

export function openFind(view: EditorView, replacing: boolean): void {
  openSearchPanel(view);
  const finder = finders.get(view);
  if (!finder) return;
  finder.replacing = replacing && !view.state.readOnly;
  flushSync();
  const name = finder.replacing && finder.query.search ? 'replace' : 'search';
  const field = view.dom.querySelector<HTMLInputElement>(`.cm-find [name=${name}]`);
  field?.focus();
  field?.select();
}

// The widget floats. The text makes room for it at the top, where it could not be scrolled clear.
const theme = EditorView.theme({
  '.cm-panels-top:has(> .cm-find:only-child)': { border: 'none' },
  '&:has(.cm-find) .cm-content': { paddingTop: '44px' },
  '&:has(.cm-find [name=replace]) .cm-content': { paddingTop: '72px' },
});

export const finding: Extension = [
  search({ literal: true, createPanel }),
  EditorView.scrollMargins.of((view) => (finders.has(view) ? { top: 72 } : null)),
  theme,
];
