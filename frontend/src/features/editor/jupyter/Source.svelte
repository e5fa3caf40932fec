<script lang="ts">
  import type { LanguageSupport } from '@codemirror/language';
  import { Compartment, Transaction } from '@codemirror/state';
  import { EditorView } from '@codemirror/view';
  import { untrack } from 'svelte';
  import { detectIndentation, indentationOf, indenting } from '../form/indentation';
  import { difference } from './json';
  import type { Notebook } from './notebook.svelte';
  import type { Cell } from './sheet';
  import { sourceExtensions } from './source';

  interface Props {
    notebook: Notebook;
    cell: Cell;
    label: string;
    grammar: LanguageSupport | undefined;
  }

  const { notebook, cell, label, grammar }: Props = $props();

  const slot = new Compartment();
  // Tab indents here, so Enter is the way in and Escape the way out.
  const options = $derived([
    grammar ?? [],
    EditorView.contentAttributes.of({ 'aria-label': label, tabindex: '-1' }),
  ]);

  function create(parent: HTMLElement): EditorView {
    const indentation = indenting(indentationOf('', detectIndentation(cell.source), undefined, 4));
    return new EditorView({
      parent,
      doc: cell.source,
      extensions: [sourceExtensions(notebook), indentation, slot.of(options)],
      dispatchTransactions(transactions, view) {
        view.update(transactions);
        const typed = transactions.findLast(
          (each) => each.docChanged && !each.annotation(Transaction.remote),
        );
        if (typed)
          notebook.type(cell.key, view.state.doc.toString(), typed.annotation(Transaction.userEvent));
      },
    });
  }

  function edit(parent: HTMLElement): () => void {
    const view = untrack(() => create(parent));
    $effect(() => {
      if (slot.get(view.state) !== options) view.dispatch({ effects: slot.reconfigure(options) });
    });
    // An undo, another pane or the disk changed the cell.
    $effect(() => {
      const shown = view.state.doc.toString();
      if (shown === cell.source) return;
      const changes = difference(shown, cell.source);
      const selection = { anchor: changes.from + changes.insert.length };
      view.dispatch({ changes, selection, annotations: Transaction.remote.of(true), filter: false });
    });
    return () => view.destroy();
  }
</script>

<div class="bg-sunken focus-within:border-accent rounded-md border" {@attach edit}></div>
