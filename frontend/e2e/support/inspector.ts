import { expect, type Page } from '@playwright/test';
import { test as base } from './agent';

/** The Context tab, by the names that a user sees. */
export class Inspector {
  constructor(private readonly page: Page) {}

  get tab() {
    return this.page.getByRole('region', { name: 'Context inspector' });
  }

  get meter() {
    return this.page.getByTitle('Opens the context inspector');
  }

  get scrubber() {
    return this.tab.getByRole('slider', { name: 'Step' });
  }

  button(name: string | RegExp) {
    return this.tab.getByRole('button', { name });
  }

  block(label: string | RegExp) {
    return this.tab.getByRole('group', { name: label, exact: true }).first();
  }

  async show(view: string) {
    await this.tab.getByRole('tab', { name: view }).click();
  }

  /** Clicks one of the buttons that a block has under the pointer. */
  async act(label: string | RegExp, action: string | RegExp) {
    await this.block(label).hover();
    await this.block(label).getByRole('button', { name: action }).click();
  }

  /** Fills the open dialog and saves it. */
  async rewrite(text: string) {
    const dialog = this.page.getByRole('dialog');
    await dialog.getByRole('textbox').fill(text);
    await dialog.getByRole('button', { name: 'Save' }).click();
    await expect(dialog).toBeHidden();
  }
}

export const test = base.extend<{ inspector: Inspector }>({
  inspector: ({ page }, use) => use(new Inspector(page)),
});
