import type { Notebook } from './notebook.svelte';

/** Handles the keys that move between cells, and those of Jupyter that are no commands of the window. */
export function cellKeys(notebook: Notebook): (event: KeyboardEvent) => void {
  let last: KeyboardEvent | undefined;
  return (event) => {
    const twice = event.key === last?.key && event.target === last.target && !event.repeat;
    last = twice ? undefined : event;
    if (!(event.target as Element).matches('[data-cell]') || event.altKey || event.ctrlKey || event.metaKey)
      return;
    const { index, cells } = notebook;
    const key = event.shiftKey ? `Shift+${event.key}` : event.key;
    const steps: Record<string, number> = {
      ArrowUp: -1,
      k: -1,
      ArrowDown: 1,
      j: 1,
      'Shift+Enter': 1,
      Home: -index,
      End: cells.length,
    };
    if (steps[key] !== undefined) notebook.show(index + steps[key]);
    else if (key === 'd' && twice) notebook.remove();
    else if (key === 'z') notebook.undo();
    else return;
    event.preventDefault();
  };
}

/** Follows a link to a heading, whose words each program joins in its own way. */
export function showHeading(notebook: Notebook, fragment: string): void {
  const words = (text: string) => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');
  const index = notebook.cells.findIndex(
    ({ type, source }) =>
      type === 'markdown' && source.match(/^#+ .*/gm)?.some((line) => words(line) === words(fragment)),
  );
  if (index >= 0) notebook.show(index);
}
