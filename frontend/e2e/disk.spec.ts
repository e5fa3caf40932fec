// The editor and the disk, when they disagree.
import type { Route } from '@playwright/test';
import { call, expect, test } from './fixtures';
import { workbench } from './support/workbench';

test('a file changed on disk reloads in place, and finding does not move it either', async ({
  app,
  page,
  project,
}) => {
  const ui = workbench(page);
  const long = Array.from({ length: 400 }, (_, index) => `line ${index + 1}\n`).join('');
  project.write('long.txt', long);
  await app.start();
  await ui.open('long.txt');
  await page.keyboard.press('Control+g');
  await page.keyboard.type('200\n');
  const line = page.getByText('line 200');
  await expect(line).toBeInViewport();
  const top = (await line.boundingBox())?.y ?? NaN;

  project.write('long.txt', `${'new\n'.repeat(50)}${long}last\n`);
  await expect(ui.statusBar).toContainText('Ln 250, Col 1');
  await expect.poll(async () => (await line.boundingBox())?.y).toBeCloseTo(top, -1);
  await expect(ui.tab(/^long.txt$/)).toBeVisible();

  for (const keys of ['Control+h', 'Escape']) {
    await page.keyboard.press(keys);
    expect((await line.boundingBox())?.y).toBeCloseTo(top, -1);
  }
});

test('with unsaved edits it asks, and so does a save', async ({ app, page, project }) => {
  const ui = workbench(page);
  const bar = page.getByRole('tabpanel').getByRole('alert');
  const text = ui.text('README.md');
  await app.start();
  await ui.open('README.md');
  await page.keyboard.type('mine ');

  project.write('README.md', 'theirs\n');
  await expect(bar).toContainText('changed on disk');
  await app.expectAccessible();
  await ui.button('Load from disk').click();
  await expect(text).toHaveText('theirs');
  await page.keyboard.press('Control+z');
  await expect(text).toHaveText('mine # Shop');

  project.write('README.md', 'theirs again\n');
  await page.keyboard.press('Control+s');
  await expect(bar).toContainText('Not saved');
  expect(project.read('README.md')).toBe('theirs again\n');
  await ui.button('Keep mine').click();
  await expect.poll(() => project.read('README.md')).toBe('mine # Shop\n');

  project.remove('README.md');
  await expect(ui.tab('README.md (deleted)')).toBeVisible();
  await ui.button('Save it again').click();
  await expect(bar).toBeHidden();
  expect(project.read('README.md')).toBe('mine # Shop\n');
});

test('what is typed during a save is kept, and still unsaved', async ({ app, page, project }) => {
  const ui = workbench(page);
  await app.start();
  await ui.open('README.md');
  const held: Route[] = [];
  await page.route('**/Editor/Save', (save) => void held.push(save));
  await page.keyboard.type('one ');
  await page.keyboard.press('Control+s');
  await expect.poll(() => held).toHaveLength(1);
  await page.keyboard.type('two ');
  await Promise.all([page.waitForResponse('**/Editor/Save'), held[0]?.continue()]);
  await page.unrouteAll();
  expect(project.read('README.md')).toBe('one # Shop\n');
  await expect(ui.tab('README.md (unsaved)')).toBeVisible();

  await app.menu('File', 'Save All');
  await expect.poll(() => project.read('README.md')).toBe('one two # Shop\n');
});

test('the agent is kept off a file with unsaved edits', async ({ app, page, project, model }) => {
  const ui = workbench(page);
  await model.script(
    { calls: [call('file_read', { path: 'README.md' })] },
    { calls: [call('file_patch', { path: 'README.md', search: 'Shop', replace: 'Store' })] },
    { text: 'I left it alone.' },
  );
  await app.start({ set: { 'permission.mode': 'auto' } });
  await ui.open('README.md');
  const reported = page.waitForResponse((response) => response.request().postData() === '[["README.md"]]');
  await page.keyboard.type('mine ');
  await reported;

  await page.getByLabel('Message to the agent').fill('Rename it.');
  await page.keyboard.press('Enter');
  await expect(page.getByText('I left it alone.')).toBeVisible();
  expect((await model.requests()).at(-1)?.messages.at(-1)?.text).toContain('unsaved');
  expect(project.read('README.md')).toBe('# Shop\n');
});

test('unsaved text outlives a crash, and meets what happened to its file meanwhile', async ({
  app,
  page,
  project,
}) => {
  const ui = workbench(page);
  const bar = page.getByRole('tabpanel').getByRole('alert');
  const copies = async () =>
    (await app.call('Editor/Kept', project.dir)).map(({ text }: { text: string }) => text).sort();
  const secret = 'sk-proj-0123456789abcdefghijklmnopqrstuv ';
  project.write('changed.txt', 'changed\n');
  project.write('gone.txt', '\uFEFFgone\r\n');
  await app.start();
  for (const name of ['README.md', 'changed.txt', 'gone.txt']) {
    await ui.open(name);
    await page.keyboard.insertText(secret);
  }
  await expect.poll(copies).toEqual(['# Shop\n', 'changed\n', 'gone\n'].map((text) => secret + text));

  await app.stop('SIGKILL');
  project.write('changed.txt', 'theirs\n');
  project.remove('gone.txt');
  await app.restart();
  await ui.tab('gone.txt (deleted) (unsaved)').click();
  await ui.button('Save it again').click();
  await expect.poll(() => project.read('gone.txt')).toBe(`\uFEFF${secret}gone\r\n`);

  await ui.tab('changed.txt (unsaved)').click();
  await expect(ui.text('changed.txt')).toHaveText(`${secret}changed`);
  await expect(bar).toContainText('changed on disk');
  await page.keyboard.press('Control+w');
  await ui.button('Discard').click();
  await expect.poll(copies).toEqual([`${secret}# Shop\n`]);

  await page.reload();
  await ui.tab('README.md (unsaved)').click();
  await expect(bar).toBeHidden();
  await page.keyboard.press('Control+s');
  await expect.poll(copies).toEqual([]);
  expect(project.read('README.md')).toBe(`${secret}# Shop\n`);
});
