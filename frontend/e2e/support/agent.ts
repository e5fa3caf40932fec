import { expect, type Page } from '@playwright/test';
import { test as base } from '../fixtures';

/** The agent's panel, by the names that a user sees. */
export class Agent {
  constructor(private readonly page: Page) {}

  get composer() {
    return this.page.getByRole('textbox', { name: 'Message to the agent' });
  }

  get timeline() {
    return this.region('Timeline');
  }

  get permission() {
    return this.region('Permission request');
  }

  get pending() {
    return this.page.getByRole('list', { name: 'Pending messages' }).getByRole('listitem');
  }

  region(name: string) {
    return this.page.getByRole('region', { name, exact: true });
  }

  /** A button of the timeline. */
  button(name: string | RegExp) {
    return this.timeline.getByRole('button', { name, exact: true });
  }

  async send(text: string, key = 'Enter') {
    // A dialog that is closing still holds the focus, and then gives it back to where it was.
    await expect(this.page.locator('[aria-modal="true"]')).toHaveCount(0);
    await expect(async () => {
      await this.composer.fill(text);
      expect(await this.composer.inputValue()).toBe(text);
    }).toPass();
    await this.composer.press(key);
    await expect(this.composer).toHaveValue('');
  }

  async expectShown(text: string | RegExp) {
    await expect(this.timeline).toContainText(text);
  }

  async expectState(state: string) {
    await expect(this.page.getByTitle('Show the agent', { exact: true })).toHaveText(state);
  }
}

export const test = base.extend<{ agent: Agent }>({ agent: ({ page }, use) => use(new Agent(page)) });
