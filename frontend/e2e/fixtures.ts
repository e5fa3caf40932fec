// Each test gets its own home, project, scripted model and `transom serve`. It begins with `await app.start()`.
import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test as base, expect } from '@playwright/test';
import { App } from './support/app';
import { Folder, type Files } from './support/folder';
import { Model } from './support/model';

export { expect, Folder, Model, type App };
export { call, type Reply } from './support/model';

interface Fixtures {
  /** What the project holds at first: `test.use({ files })`. */
  files: Files;
  scratch: string;
  project: Folder;
  model: Model;
  app: App;
}

export const test = base.extend<Fixtures>({
  files: [{ 'README.md': '# Shop\n' }, { option: true }],

  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern
  scratch: async ({}, use) => {
    const dir = realpathSync(mkdtempSync(join(tmpdir(), 'transom-e2e-')));
    await use(dir);
    rmSync(dir, { recursive: true, force: true, maxRetries: 3 });
  },

  project: ({ scratch, files }, use) => use(new Folder(join(scratch, 'shop'), files)),

  // eslint-disable-next-line no-empty-pattern -- as above
  model: async ({}, use) => {
    const model = await Model.start();
    await use(model);
    await model.stop();
  },

  app: async ({ page, scratch, project, model }, use) => {
    const app = new App(page, scratch, project, model);
    const faults: string[] = [];
    page.on('pageerror', (error) => faults.push(`${error.name}: ${error.message}\n${error.stack ?? ''}`));
    page.context().on('request', (request) => {
      const { protocol, origin } = new URL(request.url());
      if (protocol !== 'data:' && !app.origins.has(origin)) faults.push(`A request to ${request.url()}`);
    });
    await use(app);
    // Stopping the server breaks whatever the page is still loading.
    const beforeStop = [...faults];
    await app.stop();
    expect(beforeStop, 'page errors and requests to other origins').toEqual([]);
  },
});
