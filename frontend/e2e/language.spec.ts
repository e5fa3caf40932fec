import { join } from 'node:path';
import type { Page } from '@playwright/test';
import { call, expect, Folder, type App } from './fixtures';
import { test } from './support/agent';
import { workbench } from './support/workbench';

const cart = 'package shop\n\n// Total adds up the cart.\nfunc Total() int { return 1 }\n';
const till = 'package shop\n\nvar Sum = Total()\n';

test.use({ files: { 'go.mod': 'module shop\n\ngo 1.22\n', 'cart.go': cart, 'till.go': till } });

/** Starts with the real gopls, which stays off the network. */
async function start(app: App, scratch: string, set: Record<string, string> = {}) {
  new Folder(join(scratch, '.config'), { 'go/telemetry/mode': 'off' });
  await app.start({ set, env: { TRANSOM_LANGUAGE_SERVERS: 'true', GOPROXY: 'off', GOTOOLCHAIN: 'local' } });
}

async function goTo(page: Page, place: string) {
  await page.keyboard.press('Control+g');
  await page.keyboard.type(place);
  await page.keyboard.press('Enter');
  const [line, column] = place.split(':');
  await expect(workbench(page).statusBar).toContainText(`Ln ${line}, Col ${column}`);
}

test('once trusted, gopls finds problems, completes, explains and formats', async ({
  app,
  page,
  project,
  scratch,
}) => {
  const { open, text, button, statusBar } = workbench(page);
  const { keyboard } = page;
  await start(app, scratch, { 'language.formatOnSave': 'true' });
  await open('till.go');
  await keyboard.press('Control+Shift+M');
  await expect(page.locator('#bottom-view')).toContainText('gopls runs only in a trusted folder');
  await button('Trust').click();
  await expect(page.locator('#bottom-view')).toContainText('No problems');

  await text('till.go').press('Control+End');
  await keyboard.insertText('var   More = To');
  const problem = page.getByRole('treeitem', { name: /undefined: To/ });
  await expect(problem).toContainText('4:14');
  await expect(statusBar.getByRole('button', { name: 'Problems: 1 error, 0 warnings' })).toBeVisible();
  await expect(page.locator('.cm-lintRange-error')).toHaveText('To');
  await keyboard.press('F8');
  await expect(page.locator('.cm-tooltip-hover')).toContainText('undefined: To');
  await app.expectAccessible();

  await keyboard.press('End');
  await keyboard.type('t');
  await expect(page.getByRole('option', { name: /^Total/, selected: true })).toBeVisible();
  await expect(page.locator('.cm-completionInfo')).toContainText('Total adds up');
  await app.expectAccessible();
  await keyboard.press('Tab');
  await expect(text('till.go')).toContainText('More = Total()');
  await expect(problem).toBeHidden();

  await text('till.go').getByText('Total').first().hover();
  await expect(page.locator('.cm-tooltip-hover')).toContainText('func Total() int');
  await statusBar.hover();
  await expect(page.locator('.cm-tooltip-hover')).toBeHidden();

  await keyboard.press('Alt+Shift+F');
  await expect.poll(() => text('till.go').textContent()).toContain('var More = Total()');
  await keyboard.press('Control+End');
  await keyboard.insertText('var   Last=2');
  await keyboard.press('Control+s');
  await expect.poll(() => project.read('till.go')).toBe(`${till}var More = Total()\nvar Last = 2\n`);
});

test('definitions, references and a rename reach other files', async ({ app, page, project, scratch }) => {
  const { open, text, tab, button, dialog, statusBar } = workbench(page);
  const { keyboard } = page;
  await start(app, scratch);
  await button('Trust').click();
  await open('till.go');
  await expect(button('gopls is running.')).toBeVisible();
  await keyboard.press('Control+End');
  await keyboard.insertText('var Size = len("😀") + Total()\n');

  await goTo(page, '4:13');
  await keyboard.press('F12');
  await expect(page.getByText('Outside the project, read-only')).toBeVisible();
  await expect(page.locator('.cm-activeLine')).toContainText('func len(');
  await tab(/till.go/).click();

  await goTo(page, '4:25');
  await keyboard.press('Shift+F12');
  const references = page.getByRole('tree', { name: 'References' });
  await expect(references.locator('mark')).toHaveText(['Total', 'Total', 'Total']);
  await expect(references).toBeFocused();
  await app.expectAccessible();
  await keyboard.press('End');
  await keyboard.press('Enter');
  await expect(text('till.go')).toBeFocused();

  await keyboard.press('F2');
  const name = dialog('Rename Total').getByRole('textbox', { name: 'New name' });
  await name.fill('1x');
  await name.press('Enter');
  await expect(dialog()).toContainText('invalid identifier');
  await app.expectAccessible();
  await name.fill('Amount');
  await name.press('Enter');
  await expect(text('till.go')).toContainText('var Sum = Amount()');
  expect(project.read('cart.go')).toBe(cart.replaceAll('Total', 'Amount'));
  expect(project.read('till.go'), 'unsaved text changes only in the editor').toBe(till);

  await expect(text('till.go')).toBeFocused();
  await keyboard.press('F12');
  await expect(text('cart.go')).toBeFocused();
  await expect(statusBar).toContainText('Ln 4, Col 6');
  await keyboard.press('Control+Shift+O');
  await expect(page.getByRole('option', { name: /Amount/ })).toBeVisible();
});

test('the agent and the timeline hear of the errors that an edit caused, and of no others', async ({
  app,
  agent,
  model,
  page,
  project,
  scratch,
}) => {
  const { text, button, statusBar } = workbench(page);
  project.write('old.go', 'package shop\n\nvar _ = ancient\n');
  await model.script(
    {
      calls: [
        call('call_tool', {
          name: 'code_references',
          arguments: { path: 'cart.go', line: 4, name: 'Total' },
        }),
      ],
    },
    { calls: [call('file_read', { path: 'cart.go' })] },
    { calls: [call('file_patch', { path: 'cart.go', search: 'func Total', replace: 'func Count' })] },
    { text: 'Renamed.' },
  );
  await start(app, scratch, { 'permission.mode': 'edits', 'language.waitMs': '120000' });
  await button('Trust').click();
  await agent.send('Rename Total.');

  await agent.expectShown('Renamed.');
  await agent.expectShown('Looked up references to Total');
  await agent.expectShown('This edit caused 1 error');
  const told = (await model.requests()).at(-1)?.raw;
  expect(told).toContain('till.go:3:11: undefined: Total');
  expect(told).not.toContain('undefined: ancient');
  await expect(button('Problems: 2 errors, 0 warnings')).toBeVisible();
  await app.expectAccessible();

  await agent.button('till.go:3 undefined: Total').click();
  await expect(text('till.go')).toBeFocused();
  await expect(statusBar).toContainText('Ln 3, Col 11');
});

test('a server from the settings that fails says why, and the file still saves', async ({
  app,
  page,
  project,
  scratch,
}) => {
  const { open, button, statusBar } = workbench(page);
  project.write('shop.rb', '');
  project.write('server.sh', 'echo "error: no such gem" >&2');
  await start(app, scratch);
  await app.call('Settings/Set', '', 'user', 'language.servers', '[".rb = sh server.sh"]');
  await open('shop.rb');
  await page.keyboard.insertText('puts 1');
  await expect(statusBar.getByRole('button', { name: /^sh runs only in a trusted folder/ })).toBeVisible();
  await button('Trust').click();
  await expect(page.getByRole('alert')).toContainText(/sh has stopped.*error: no such gem/);
  await app.menu('File', 'Save');
  await expect.poll(() => project.read('shop.rb')).toBe('puts 1');

  project.write('server.sh', 'echo "error: still none" >&2');
  await statusBar.getByRole('button', { name: /sh has stopped/ }).click();
  await app.expectAccessible();
  await page.getByRole('menuitem', { name: 'Restart Language Servers' }).click();
  await expect(statusBar.getByRole('button', { name: /error: still none/ })).toBeVisible();
});
