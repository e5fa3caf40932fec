import { expect, type Page } from '@playwright/test';

/** The parts of the window that many specs touch. */
export function workbench(page: Page) {
  const entry = (name: string) => page.getByRole('treeitem', { name, exact: true });
  const text = (path: string) => page.getByRole('textbox', { name: path, exact: true });
  return {
    entry,
    text,
    tab: (name: string | RegExp) => page.getByRole('tab', { name }),
    button: (name: string) => page.getByRole('button', { name, exact: true }),
    dialog: (name?: string | RegExp) => page.getByRole('dialog', { name }),
    statusBar: page.getByRole('contentinfo'),

    /** Opens a file of the project's root from the explorer. */
    async open(name: string) {
      await entry(name).dblclick();
      await expect(text(name)).toBeFocused();
    },
  };
}
