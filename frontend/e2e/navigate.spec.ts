import { linkSync } from 'node:fs';
import type { Page, Route } from '@playwright/test';
import { expect, test } from './fixtures';
import { workbench } from './support/workbench';

const filler = '\n'.repeat(40);

test.use({
  files: {
    '.gitignore': '*.log\n',
    'debug.log': 'price(log)\n',
    'notes.txt': '\uFEFFprice(one) and price(two)\r\nPRICES\r\n',
    'src/cart.rb': `class Cart${filler}  def total\n    price(items)\n  end${filler}  def empty\n  end\nend\n`,
    'src/tax/vatRate.rb': 'def vat_rate\n  price(net)\nend\n',
    'src/cart/<b>index.txt': '',
  },
});

/** Types at once after a shortcut, as a practised user does. */
async function quickly(page: Page, shortcut: string, text: string) {
  await page.keyboard.press(shortcut);
  await page.keyboard.type(text);
}

test('files, lines, symbols and commands are a few keys away, and so is the way back', async ({
  app,
  page,
  project,
}) => {
  const ui = workbench(page);
  const options = page.getByRole('option');
  const expectAt = async (path: string, place: string) => {
    await expect(ui.text(path)).toBeFocused();
    await expect(ui.statusBar).toContainText(place);
  };
  await app.start();

  await quickly(page, 'Control+p', 'cart');
  await expect(options).toHaveText(['cart.rb src', '<b>index.txt src/cart', 'vatRate.rb src/tax']);
  await expect(options.first().locator('mark')).toHaveText('cart');
  await app.expectAccessible();
  // A file that opens late leaves the focus with the next question.
  const reading = new Promise<Route>((held) => void page.route('**/Editor/Open', held, { times: 1 }));
  await page.keyboard.type(':42:5\n');
  const read = await reading;
  await page.keyboard.press('Control+p');
  await read.continue();
  await expect(ui.statusBar).toContainText('Ln 42, Col 5');
  await expect(page.getByRole('combobox')).toBeFocused();
  await page.keyboard.press('Escape');
  await expectAt('src/cart.rb', 'Ln 42, Col 5');

  await quickly(page, 'Control+Shift+o', 'emp');
  await expect(ui.statusBar).toContainText('Ln 83');
  await page.keyboard.press('Escape');
  await expectAt('src/cart.rb', 'Ln 42, Col 5');
  await quickly(page, 'Control+g', '3\n');
  await expectAt('src/cart.rb', 'Ln 3, Col 1');
  await quickly(page, 'Control+p', '#vat\n');
  await expectAt('src/tax/vatRate.rb', 'Ln 1, Col 5');

  await page.keyboard.press('Alt+ArrowLeft');
  await expectAt('src/cart.rb', 'Ln 3, Col 1');
  await page.keyboard.press('Alt+ArrowLeft');
  await expectAt('src/cart.rb', 'Ln 42, Col 5');
  await ui.statusBar.dispatchEvent('mouseup', { button: 4 });
  await expectAt('src/cart.rb', 'Ln 3, Col 1');

  project.write('never/listed/отчёт.txt', '');
  project.remove('notes.txt');
  await page.keyboard.press('Control+p');
  await expect(options).toHaveText([/cart.rb.*recently opened/, /vatRate/, /.gitignore/, /отчёт/, /index/]);
  await page.keyboard.type('debug.log');
  await expect(options).toHaveText(['debug.log']);
  await page.keyboard.press('Escape');

  await page.keyboard.down('Control');
  await page.keyboard.press('p');
  await expect(options).toHaveCount(5);
  await page.keyboard.press('p');
  await page.keyboard.up('Control');
  await expectAt('src/tax/vatRate.rb', 'Ln 1, Col 5');
  await page.keyboard.press('Alt+ArrowLeft');
  await expectAt('src/cart.rb', 'Ln 3, Col 1');

  // A command acts on what had the focus.
  await quickly(page, 'Control+Shift+p', 'select all\n');
  await expect(ui.text('src/cart.rb')).toBeFocused();
  await page.keyboard.type('gone');
  await expect(ui.text('src/cart.rb')).toHaveText('gone');
  await page.keyboard.press('F1');
  await expect(options.first()).toHaveText(/Edit: Select All.*recently used.*Ctrl\+A/);
  await app.expectAccessible();
  await page.keyboard.type('navigate.projectSym');
  await expect(options).toHaveText([/Go to Symbol in Project/]);
});

test('a replacement is previewed, spares what it must, and can be undone', async ({ app, page, project }) => {
  const ui = workbench(page);
  const rows = page.getByRole('tree', { name: 'Search results' }).getByRole('treeitem');
  const summary = page.getByRole('region', { name: 'Search' }).getByRole('status');
  const notes = project.read('notes.txt');
  await app.start();
  await quickly(page, 'Control+p', 'vr\n');
  await expect(ui.text('src/tax/vatRate.rb')).toBeFocused();
  await page.keyboard.type('price');
  await page.keyboard.press('Shift+Home');

  await page.keyboard.press('Control+Shift+f');
  await expect(summary).toHaveText('6 results in 3 files');
  await page.keyboard.press('Alt+w');
  await expect(summary).toHaveText('4 results in 3 files');
  await ui.button('Choose which files to search').click();
  await page.getByLabel('Files to include').fill('*.rb');
  await page.getByLabel('Files to exclude').fill('./src/tax');
  await expect(rows).toHaveText([/cart.rb/, /price\(items\)/]);
  await page.getByLabel('Files to exclude').fill('src');
  await ui.button('Clear the filters').click();
  await page.keyboard.press('Alt+w');
  await page.keyboard.press('Alt+r');
  await page.keyboard.type('price(');
  await expect(page.getByRole('alert')).toContainText('missing closing )');
  await page.keyboard.type('def|\\((\\w+)\\))');
  await expect(summary).toHaveText('5 results in 3 files');
  await page.keyboard.press('F4');
  await expect(ui.text('src/tax/vatRate.rb')).toBeFocused();
  await page.keyboard.press('F4');
  await expect.poll(() => page.evaluate(() => getSelection()?.toString())).toBe('price(net)');
  await page.keyboard.press('End');

  await page.keyboard.press('Control+Shift+h');
  await page.keyboard.press('Tab');
  await page.keyboard.type('cost[\\u$2]');
  await rows.filter({ hasText: 'cost[Two]' }).click();
  await expect(page.getByRole('tabpanel')).toContainText('cost[One] and cost[Two]');
  await app.expectAccessible();
  await page.keyboard.press('Delete');
  await expect(page.getByRole('tabpanel')).toContainText('cost[One] and price(two)');
  await page.keyboard.press('Home');
  await page.keyboard.press('ArrowDown');
  await page.keyboard.press('Control+Shift+1');
  await expect(summary).toHaveText('3 results in 3 files');

  project.write('src/cart.rb', 'price(theirs)\n');
  await ui.button('Replace all').click();
  await ui.dialog('Replace 3 matches in 3 files?').getByRole('button', { name: 'Replace' }).click();
  await expect(page.getByRole('alert')).toHaveText(
    '1 file has changed meanwhile and was left as it is: src/cart.rb',
  );
  await expect(rows).toHaveText([/cart.rb/, /cost\[Theirs\]/]);
  expect(project.read('notes.txt')).toBe('\uFEFFcost[One] and price(two)\r\nPRICES\r\n');
  expect(project.read('src/tax/vatRate.rb')).toContain('price(net)');
  await ui.tab(/vatRate/).click();
  await expect(ui.text('src/tax/vatRate.rb')).toContainText(/cost\[\] vat_rate.*cost\[Net\]/);

  await ui.button('Undo').click();
  await expect(ui.text('src/tax/vatRate.rb')).toContainText(/cost\[\] vat_rate.*price\(net\)/);
  expect(project.read('notes.txt')).toBe(notes);
  await expect(summary).toHaveText('3 results in 3 files');
});

test('with no file watch left, the window says so and still follows the disk', async ({
  app,
  page,
  project,
}) => {
  const ui = workbench(page);
  await app.start({ set: { 'files.watchLimit': '1' } });
  await ui.entry('src').click();
  await expect(ui.entry('cart.rb')).toBeVisible();
  project.write('src/new.rb', '');
  await expect(ui.entry('new.rb')).toBeVisible();
  await expect(page.getByRole('alert')).toHaveText([/limit of watched folders is reached/]);
});

test('an install of 50,000 files costs the page little, and takes no key or scroll position', async ({
  app,
  page,
  project,
}) => {
  const ui = workbench(page);
  const typed = 'typed while the packages arrive'.padEnd(50, '.');
  project.write('node_modules/.keep', '');
  await app.start();
  await ui.entry('node_modules').click();
  await quickly(page, 'Control+p', 'cart.rb:84\n');
  await expect(ui.statusBar).toContainText('Ln 84');
  await expect(ui.text('src/cart.rb')).toBeFocused();
  let calls = 0;
  page.on('request', () => calls++);

  for (const [round, key] of Array.from(typed).entries()) {
    for (let number = round * 10; number < (round + 1) * 10; number++) {
      const first = `node_modules/package${number}/index.js`;
      project.write(first, '');
      for (let file = 1; file < 100; file++) linkSync(project.path(first), project.path(first + file));
    }
    await page.keyboard.type(key);
  }
  await expect(ui.entry('package0')).toHaveAttribute('aria-setsize', '501');
  await expect(ui.text('src/cart.rb').getByText(typed)).toBeInViewport();
  expect(await page.getByRole('treeitem').count()).toBeLessThan(100);
  // A few for each batch of changes to the folder that is shown, and none for the files below it.
  expect(calls).toBeLessThan(1000);
});
