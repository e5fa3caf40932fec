import { call, expect, test } from './fixtures';
import { workbench } from './support/workbench';

test.use({
  files: { '.gitignore': '*.log\n', 'debug.log': '', 'src/cart.go': 'package cart\n', 'src/tax/vat.go': '' },
});

test('the tree answers to the keyboard and follows the disk', async ({ app, page, project }) => {
  const ui = workbench(page);
  const entries = page.getByRole('treeitem');
  await app.start();
  await expect(entries).toHaveText(['src', '.gitignore', 'debug.log']);
  await expect(ui.entry('debug.log')).toHaveAccessibleDescription(/ignored/);

  await page.keyboard.press('Control+Shift+e');
  await page.keyboard.press('ArrowRight');
  await expect(entries).toHaveText(['src', 'tax', 'cart.go', '.gitignore', 'debug.log']);
  for (const key of ['ArrowRight', 'ArrowDown', 'Enter']) await page.keyboard.press(key);
  await expect(ui.text('src/cart.go')).toBeFocused();
  await expect(page.getByRole('treeitem', { selected: true })).toHaveText('cart.go');
  await app.expectAccessible();

  project.write('src/<b>new.go', '');
  project.remove('src/tax');
  project.write('.gitignore', 'cart.go\n');
  await expect(entries).toHaveText(['src', '<b>new.go', 'cart.go', '.gitignore', 'debug.log']);
  await expect(ui.entry('cart.go')).toHaveAccessibleDescription(/ignored/);
  await expect(ui.entry('debug.log')).not.toHaveAccessibleDescription(/ignored/);

  await ui.button('Collapse all folders').click();
  await expect(entries).toHaveCount(3);
});

test('a folder of thousands draws only what is in view', async ({ app, page, project }) => {
  for (let n = 1000; n < 4000; n++) project.write(`z${n}.txt`, '');
  await app.start();
  await page.getByRole('tree').press('End');
  await expect(workbench(page).entry('z3999.txt')).toBeInViewport();
  expect(await page.getByRole('treeitem').count()).toBeLessThan(100);

  await page.keyboard.press('Control+p');
  await page.keyboard.type('z2000.txt\n');
  for (const neighbour of ['z1995.txt', 'z2005.txt'])
    await expect(workbench(page).entry(neighbour)).toBeInViewport();
});

test('files that the agent wrote are marked', async ({ app, page, model }) => {
  const ui = workbench(page);
  await model.script(
    { calls: [call('file_write', { path: 'src/round.go', content: 'package cart\n' })] },
    { text: 'Done.' },
  );
  await app.start({ set: { 'permission.mode': 'auto' } });
  await page.getByLabel('Message to the agent').fill('Add rounding.');
  await page.keyboard.press('Enter');

  await expect(ui.entry('src')).toHaveAccessibleDescription(/holds changes by the agent/);
  await ui.entry('src').click();
  await expect(ui.entry('round.go')).toHaveAccessibleDescription(/added by the agent/);
  await expect(ui.entry('cart.go')).not.toHaveAccessibleDescription(/agent/);
});

test('files are made, renamed, trashed and brought back by keyboard', async ({ app, page, project }) => {
  const ui = workbench(page);
  const name = page.getByRole('tree').getByRole('textbox');
  const press = async (...keys: string[]) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  await app.start();
  await ui.button('New file').click();
  await name.fill('debug.log');
  await press('Enter');
  await expect(name).toHaveAccessibleDescription(/debug\.log exists already/);
  await app.expectAccessible();
  await name.fill('a/b/c.go');
  await press('Enter');
  await expect(ui.text('a/b/c.go')).toBeFocused();
  await page.keyboard.type('unsaved');

  await press('Control+Shift+e', 'F2');
  await expect(name).toBeFocused();
  await press('C', 'Enter');
  await expect(ui.tab(/C\.go.*unsaved/)).toBeVisible();
  await expect(page.getByRole('tree')).toBeFocused();
  await press('Control+s');
  await expect.poll(() => project.read('a/b/C.go')).toBe('unsaved');

  await press('Control+d');
  await expect(page.getByRole('treeitem', { selected: true })).toHaveText('C copy.go');
  await press('Shift+ArrowDown', 'Shift+F10');
  await app.expectAccessible();
  await page.getByRole('menuitem', { name: 'Move to the Trash' }).click();
  await expect(page.getByText('Moved 2 items to the trash.')).toBeVisible();
  await expect(ui.tab(/C\.go/)).toBeHidden();
  expect(project.read('../.local/share/Trash/files/C.go')).toBe('unsaved');
  await press('Control+z');
  await expect(page.getByRole('treeitem', { selected: true })).toHaveText(['C copy.go', 'C.go']);
  expect(await ui.button('Undo').count()).toBe(0);
  expect(project.read('a/b/C.go')).toBe('unsaved');
});

test('moving asks before it replaces, and so does deleting without a trash', async ({
  app,
  page,
  project,
}) => {
  const ui = workbench(page);
  project.write('cart.go', 'newer');
  await page.context().grantPermissions(['clipboard-read']);
  await app.start();
  await ui.entry('cart.go').click();
  await expect(ui.text('cart.go')).toHaveText('newer');
  await expect(page.getByRole('tree')).toBeFocused();
  await ui.entry('debug.log').click({ modifiers: ['Control'] });
  await ui.entry('cart.go').dragTo(ui.entry('src'));
  await ui.dialog('Replace src/cart.go?').getByRole('button', { name: 'Replace' }).click();
  await expect(page.getByRole('treeitem')).toHaveText(['src', 'tax', 'cart.go', 'debug.log', '.gitignore']);
  await expect(ui.text('src/cart.go')).toHaveText('newer');
  expect(project.read('../.local/share/Trash/files/cart.go')).toBe('package cart\n');

  const choose = async (entry: string, item: string | RegExp) => {
    await ui.entry(entry).click({ button: 'right' });
    await page.getByRole('menuitem', { name: item }).click();
    await expect(page.getByRole('menu')).toBeHidden();
  };
  await choose('src', 'Cut');
  await choose('tax', 'Paste');
  await expect(page.getByRole('alert')).toContainText("src can't be put inside itself");
  await choose('tax', 'Copy Path');
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(project.path('src/tax'));
  await choose('tax', 'Add to the Agent’s Context');
  await expect(page.getByLabel('Message to the agent')).toHaveValue(/@src\/tax/);

  project.remove('../.local/share/Trash');
  project.write('../.local/share/Trash', 'a file in its place');
  await choose('tax', 'Move to the Trash');
  await expect(ui.dialog('Delete 1 item for good?')).toContainText('no trash');
  expect(project.read('src/tax/vat.go')).toBe('');
  await ui.button('Delete for good').click();
  await expect(ui.entry('tax')).toBeHidden();
});
