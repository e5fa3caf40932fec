import { join } from 'node:path';
import { expect, type Page } from '@playwright/test';
import axe from 'axe-core';
import type { Folder } from './folder';
import { Model } from './model';
import { Program } from './program';

export interface Launch {
  /** The folder to open, '' for none. By default, the test's project. */
  dir?: string;
  /** Whether the environment points at the scripted model, as it does by default. */
  connected?: boolean;
  /** Each becomes `--set KEY=VALUE`. */
  set?: Record<string, string>;
  env?: Record<string, string>;
}

/** `transom serve` on a scratch home, and the page that shows it. */
export class App {
  readonly origins = new Set<string>();
  private server?: Program;
  private launch: Launch = {};

  constructor(
    private readonly page: Page,
    private readonly scratch: string,
    private readonly project: Folder,
    private readonly model: Model,
  ) {}

  /** The address that the server printed, with its token. */
  get link() {
    return this.server?.url ?? '';
  }

  /** Starts the server and waits for the window. */
  async start(launch: Launch = {}) {
    this.launch = launch;
    this.server = await Program.start('bin/transom', this.arguments(), this.environment());
    this.origins.add(new URL(this.link).origin);
    await this.page.goto(this.link);
    await expect(this.page.getByRole('menubar')).toBeVisible();
  }

  /** Starts again on the same home. Pass 'SIGKILL' for a crash. */
  async restart(signal?: NodeJS.Signals) {
    await this.stop(signal);
    await this.page.goto('about:blank');
    await this.start(this.launch);
  }

  async stop(signal?: NodeJS.Signals) {
    await this.server?.stop(signal);
  }

  /** Calls a Go service as another client would. */
  async call(method: `${string}/${string}`, ...args: unknown[]) {
    const { origin, hash } = new URL(this.link);
    const token = new URLSearchParams(hash.slice(1)).get('token');
    const response = await fetch(`${origin}/api/${method}`, {
      method: 'POST',
      headers: { Authorization: `Bearer ${token}`, 'Content-Type': 'application/json', Origin: origin },
      body: JSON.stringify(args),
    });
    if (!response.ok) throw new Error(await response.text());
    return response.json();
  }

  /** Waits until a piece of window state, which is written in batches, has reached the backend. */
  async expectRemembered(key: string, part: string) {
    await expect.poll(async () => (await this.call('Window/Remembered'))[key] ?? '').toContain(part);
  }

  /** The user comes back from another window. */
  async refocus() {
    await this.page.evaluate(() => window.dispatchEvent(new Event('focus')));
  }

  async menu(name: string, item: string) {
    await this.page.getByRole('menubar').getByRole('menuitem', { name, exact: true }).click();
    await this.page.getByRole('menu').getByText(item, { exact: true }).click();
  }

  /** Checks what is on screen against WCAG AA, in both themes. */
  async expectAccessible() {
    if (!(await this.page.evaluate('"axe" in window'))) await this.page.evaluate(axe.source);
    const violations = await this.page.evaluate(async () => {
      const { dataset } = document.documentElement;
      const shown = dataset.theme;
      const checker = (window as unknown as { axe: typeof axe }).axe;
      const found = [];
      // Only contrast depends on the theme.
      const rules = { light: ['wcag2a', 'wcag2aa', 'wcag21a', 'wcag21aa'], dark: ['color-contrast'] };
      for (const [theme, runOnly] of Object.entries(rules)) {
        dataset.theme = theme;
        const { violations } = await checker.run({ runOnly, resultTypes: ['violations'] });
        for (const { id, nodes } of violations)
          found.push(...nodes.map((node) => `${theme}, ${id}: ${node.html} ${node.failureSummary}`));
      }
      dataset.theme = shown;
      return found;
    });
    expect(violations).toEqual([]);
  }

  private arguments() {
    const { dir = this.project.dir, set = {} } = this.launch;
    const assets = process.env.TRANSOM_E2E_ASSETS;
    return [
      'serve',
      '--port=0',
      ...(dir ? ['--dir', dir] : []),
      ...(assets ? ['--assets', assets] : []),
      ...Object.entries(set).flatMap(([key, value]) => ['--set', `${key}=${value}`]),
    ];
  }

  // Built from nothing, so that no key, proxy or setting of the developer's reaches a test.
  private environment() {
    const { connected = true, env } = this.launch;
    const model = { TRANSOM_BASE_URL: this.model.url, TRANSOM_API_KEY: Model.key, TRANSOM_MODEL: 'scripted' };
    return {
      PATH: process.env.PATH,
      HOME: this.scratch,
      TMPDIR: this.scratch,
      TRANSOM_HOME: join(this.scratch, 'home'),
      TRANSOM_KEYCHAIN: 'off',
      TRANSOM_LOCAL_SERVERS: 'none',
      TRANSOM_LANGUAGE_SERVERS: 'false',
      ...(connected ? model : {}),
      ...env,
    };
  }
}
