import { Compartment, type Extension } from '@codemirror/state';
import { EditorView } from '@codemirror/view';
import { untrack } from 'svelte';
import type { TextBuffer } from './buffer.svelte';
import type { FileForm } from './form/form.svelte';
import { indenting } from './form/indentation';
import { vimKeys } from './vim/vimKeys.svelte';

const slots = { indentation: new Compartment(), wrap: new Compartment(), vim: new Compartment() };

/** Keeps a buffer in step with its file's form and the settings, for as long as the calling component lives. */
export function followOptions(buffer: () => TextBuffer | undefined, form: () => FileForm): void {
  function follow(slot: Compartment, extension: () => Extension): void {
    $effect(() => {
      const [target, wanted] = [buffer(), extension()];
      untrack(() => target?.configure(slot, wanted));
    });
  }
  const { tabs, size, tabWidth } = $derived(form().indentation);
  const wrap = $derived(form().wrap);

  follow(slots.indentation, () => indenting({ tabs, size, tabWidth }));
  follow(slots.wrap, () => (wrap ? EditorView.lineWrapping : []));
  follow(slots.vim, () => vimKeys.extension ?? []);
  $effect(() => {
    if (vimKeys.on) vimKeys.load();
  });
}
