import { expect, test } from './fixtures';
import { workbench } from './support/workbench';

const cart =
  '\uFEFFpackage cart\r\n\r\n// Total is in cents.\r\nfunc Total() int { return len("ab") * 100 }\r\n';
const long = Array.from({ length: 400 }, (_, index) => `line ${index + 1}\n`).join('');

test.use({ files: { 'cart.go': cart, 'long.txt': long } });

test('a file is highlighted, edited from the menu, and saved in its own encoding', async ({
  app,
  page,
  project,
}) => {
  const ui = workbench(page);
  const text = ui.text('cart.go');
  await app.start();
  await ui.open('cart.go');
  await expect(text.locator('.tok-keyword').first()).toHaveText('package');
  await expect(ui.statusBar).toContainText(/Ln 1, Col 1.*Tabs: 4\s*UTF-8.*CRLF/s);

  for (let line = 1; line < 4; line++) await page.keyboard.press('ArrowDown');
  await expect(ui.statusBar).toContainText('Ln 4, Col 1');
  await app.menu('Edit', 'Lines');
  await page.getByRole('menuitem', { name: 'Toggle Comment' }).click();
  await expect(text).toContainText('// func Total');
  await expect(ui.tab('cart.go (unsaved)')).toBeVisible();
  await app.menu('Edit', 'Undo');
  await expect(ui.tab(/^cart.go$/)).toBeVisible();
  await app.menu('Edit', 'Redo');
  await expect(text).toBeFocused();

  await app.menu('Edit', 'Find and Replace');
  await expect(page.getByRole('textbox', { name: 'Find' })).toBeFocused();
  await page.keyboard.type('total');
  await expect(text.locator('.cm-searchMatch')).toHaveCount(2);
  await app.expectAccessible();

  await page.keyboard.press('Control+s');
  await expect(ui.tab(/^cart.go$/)).toBeVisible();
  expect(project.read('cart.go')).toBe(cart.replace('func', '// func'));

  await text.click();
  await app.menu('Edit', 'Select All');
  await expect(text).toBeFocused();
  await page.keyboard.type('x');
  await expect(text).toHaveText('x');
});

test('each tab keeps its own history, cursor and scroll, and asks before dropping edits', async ({
  app,
  page,
  project,
}) => {
  const ui = workbench(page);
  await app.start();
  await ui.open('long.txt');
  await page.keyboard.press('Control+End');
  await page.keyboard.type('end');
  await expect(page.getByText('line 390')).toBeInViewport();
  await ui.open('cart.go');
  await page.keyboard.type('x');

  await page.keyboard.press('Control+Tab');
  await expect(page.getByText('line 390')).toBeInViewport();
  await expect(ui.statusBar).toContainText('Ln 401, Col 4');
  await page.keyboard.press('Control+z');
  await expect(page.getByRole('tab')).toHaveText([/long.txt\s*$/, /cart.go\s*\(unsaved\)/]);

  await ui.tab('long.txt').click({ button: 'middle' });
  await expect(page.getByRole('tab')).toHaveCount(1);
  await page.keyboard.press('Control+w');
  await ui.button('Cancel').click();
  await page.getByTitle('Close cart.go').click();
  await ui.button('Save').click();
  await expect(ui.button('Browse the files Ctrl+Shift+E')).toBeVisible();
  expect(project.read('cart.go')).toBe(cart.replace('package', 'xpackage'));
});

test('cursors come back after a restart, also in a file that has shrunk', async ({ app, page, project }) => {
  const ui = workbench(page);
  await app.start();
  await ui.open('cart.go');
  await page.keyboard.press('Control+End');
  await ui.open('long.txt');
  await page.keyboard.press('Control+End');
  await page.keyboard.press('ArrowLeft');
  await app.expectRemembered('editor.cursors', '"line":400');
  project.write('cart.go', 'package cart\n');

  await app.restart();
  await expect(ui.statusBar).toContainText('Ln 400, Col 9');
  await expect(page.getByText('line 400')).toBeInViewport();
  await ui.tab('cart.go').click();
  await expect(ui.statusBar).toContainText('Ln 2, Col 1');
});

test('namesakes are told apart, and tabs that don’t fit are in a menu', async ({ app, page, project }) => {
  const ui = workbench(page);
  const folders = ['billing', 'catalogue', 'shipping'];
  for (const folder of folders) project.write(`${folder}/handlers.go`, `package ${folder}\n`);
  await page.setViewportSize({ width: 1024, height: 640 });
  await app.start();
  for (const folder of folders) {
    await ui.entry(folder).click();
    await page.getByRole('tree').getByTitle(`${folder}/handlers.go`).click();
  }
  await expect(page.getByRole('tab')).toHaveText(folders.map((folder) => `handlers.go ${folder}`));

  await ui.button('All open tabs').click();
  await app.expectAccessible();
  await page.getByRole('menuitemradio', { name: 'billing' }).click();
  await expect(ui.tab('billing')).toBeInViewport({ ratio: 0.9 });
  await ui.tab('billing').press('Delete');
  await expect(ui.tab('shipping')).toBeFocused();
});

test('binary and huge files are shown a page at a time', async ({ app, page, project }) => {
  const ui = workbench(page);
  const panel = page.getByRole('tabpanel');
  project.write('logo.txt', new Uint8Array([0x89, 0x50, 0x4e, 0x47, 0, 0, 0, 1, 2, 3]));
  project.write('huge.log', `${'a line\n'.repeat(2_000_000)}The end\n`);
  project.write('bundle.js', 'let a=1;'.repeat(650_000));
  await app.start();
  await ui.entry('logo.txt').click();
  await expect(panel).toContainText(/binary.*89 50 4e 47/s);

  await ui.entry('huge.log').click();
  await expect(panel).toContainText('limit of 10 MB');
  await page.getByLabel('Find in all pages').fill('the END');
  await page.keyboard.press('Enter');
  await expect(page.getByText('The end')).toBeInViewport();
  await expect(page.getByLabel('Page', { exact: true })).toHaveValue('107');
  await app.expectAccessible();

  await ui.entry('bundle.js').click();
  await expect(panel).toContainText(/a line of more than 1 MB.*let a=1;/s);
  await ui.button('Edit anyway').click();
  await expect(ui.statusBar).toContainText('Ln 1, Col 1');
});
