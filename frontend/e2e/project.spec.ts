import { join } from 'node:path';
import { expect, Folder, test } from './fixtures';
import { workbench } from './support/workbench';

test('a bad folder is explained, a good one opens, and a missing recent one is marked', async ({
  app,
  page,
  project,
  scratch,
}) => {
  const ui = workbench(page);
  const other = new Folder(join(scratch, 'my 仓库'), { 'other.txt': '' });
  await app.start({ dir: '' });

  await page.keyboard.press('Control+o');
  const path = page.getByLabel('Folder path');
  await path.fill(project.path('README.md'));
  await path.press('Enter');
  await expect(ui.dialog().getByRole('alert')).toContainText('README.md');
  await expect(path).toHaveValue(project.path('README.md'));
  await app.expectAccessible();
  await path.fill(other.dir);
  await path.press('Enter');
  await expect(ui.entry('other.txt')).toBeVisible();

  await app.menu('File', 'Open Folder…');
  await path.fill(project.dir);
  await ui.button('Open').click();
  await ui.open('README.md');
  await app.menu('File', 'Open Recent');
  await page.getByRole('menuitem', { name: 'my 仓库' }).click();
  await expect(ui.entry('other.txt')).toBeVisible();
  await expect(page.getByRole('tab')).toHaveCount(0);

  other.remove('.');
  await app.restart();
  const recent = page.getByRole('region', { name: 'Recent projects' }).getByRole('button');
  await expect(recent).toHaveText([/my 仓库.*Missing/s, /shop/]);
  await app.expectAccessible();
  await recent.last().click();
  await expect(ui.tab('README.md')).toBeVisible();
});

test('unsaved edits wait for the project to come back', async ({ app, page, project, scratch }) => {
  const ui = workbench(page);
  const other = new Folder(join(scratch, 'other'), { 'other.txt': '' });
  const openFolder = async (dir: string) => {
    await page.keyboard.press('Control+o');
    await page.getByLabel('Folder path').fill(dir);
    await page.keyboard.press('Enter');
  };
  await app.start();
  await ui.open('README.md');
  await page.keyboard.type('kept ');

  await openFolder(other.dir);
  await ui.open('other.txt');
  expect(project.read('README.md')).toBe('# Shop\n');
  await openFolder(project.dir);
  await expect(page.getByRole('main')).toContainText('kept # Shop');

  await page.route('**/api/Editor/*', (route) => route.fulfill({ status: 500, body: 'The disk is full.' }));
  await ui.open('README.md');
  await page.keyboard.press('Control+Home');
  await page.keyboard.type('saved ');
  await openFolder(other.dir);
  const question = ui.dialog('Save your changes before changing project?');
  await expect(question).toContainText(/The disk is full.*README.md/s);
  await app.expectAccessible();
  await page.unrouteAll();
  await ui.button('Save all').click();
  await expect(ui.entry('other.txt')).toBeVisible();
  expect(project.read('README.md')).toBe('saved kept # Shop\n');
});

test('a running agent is asked about, and the demo is labelled as scripted', async ({ app, page, model }) => {
  const ui = workbench(page);
  await model.script({ text: 'Thinking it over.', hold: true });
  await app.start();
  await page.getByLabel('Message to the agent').fill('Take your time.');
  await page.keyboard.press('Enter');
  await expect(page.getByText('Thinking it over.')).toBeVisible();

  const leaving = page.waitForEvent('dialog');
  await page.close({ runBeforeUnload: true });
  expect((await leaving).type()).toBe('beforeunload');
  await (await leaving).dismiss();

  await app.menu('Help', 'Try the Scripted Demo');
  await ui.button('Stop the agent').click();
  await expect(page.getByRole('banner').getByText('Scripted demo')).toBeVisible();
});

test('edits survive another window changing the project', async ({ app, page, project, scratch }) => {
  const ui = workbench(page);
  const other = new Folder(join(scratch, 'other'), { 'README.md': 'Other\n' });
  await app.start();
  await ui.open('README.md');
  await page.keyboard.type('mine ');

  await app.call('Project/Open', other.dir);
  await app.refocus();
  await ui.button('Go back to them').click();
  await expect.poll(async () => (await app.call('Project/Info')).dir).toBe(project.dir);
  await app.menu('File', 'Save');
  await expect.poll(() => project.read('README.md')).toBe('mine # Shop\n');
  expect(other.read('README.md')).toBe('Other\n');
});
