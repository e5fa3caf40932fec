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
