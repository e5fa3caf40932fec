import { openSearchPanel, search } from '@codemirror/search';
import type { Extension } from '@codemirror/state';
import { EditorView, type Panel } from '@codemirror/view';
import { mount, unmount, untrack } from 'svelte';
import { Finder } from './finder.svelte';
import FindWidget from './FindWidget.svelte';
import { keepingTextStill, roomForWidget } from './room';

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
  const finder = keepingTextStill(view, () => {
    openSearchPanel(view);
    const opened = finders.get(view);
    if (opened) opened.replacing = replacing && !view.state.readOnly;
    return opened;
  });
  const name = finder?.replacing && finder.query.search ? 'replace' : 'search';
  const field = view.dom.querySelector<HTMLInputElement>(`.cm-find [name=${name}]`);
  field?.focus();
  field?.select();
}

export const finding: Extension = [
  search({ literal: true, createPanel }),
  EditorView.scrollMargins.of((view) => (finders.has(view) ? { top: 72 } : null)),
  roomForWidget,
];
