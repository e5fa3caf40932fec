// What someone who comes from VS Code or Vim tries first.
import { readFileSync } from 'node:fs';
import type { Locator, Page } from '@playwright/test';
import { expect, test } from './fixtures';
import { workbench } from './support/workbench';

const pixel = Buffer.from(
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==',
  'base64',
);

test.use({
  files: {
    '.editorconfig':
      'root = true\n[*.py]\nindent_size = 3\nend_of_line = crlf\ninsert_final_newline = true\n',
    'new.py': '',
    'list.txt': 'cat\n  Cat\n  catalog\ndog\n',
    'pixel.dat': pixel,
    'README.md': '# Shop\n![near](pixel.dat) [list](list.txt#L2)\n',
  },
});

async function press(page: Page, ...keys: string[]) {
  for (const key of keys) await page.keyboard.press(key);
}

const expectLines = (text: Locator, ...lines: string[]) =>
  expect.poll(() => text.locator('.cm-line').allTextContents()).toEqual(lines);

test('text is found, changed in many places, folded, and stored as asked', async ({ app, page, project }) => {
  const ui = workbench(page);
  const text = ui.text('list.txt');
  const found = page.getByRole('search').getByRole('status');
  await app.start();
  await ui.open('list.txt');
  await press(page, 'Control+f');
  await page.keyboard.type('cat');
  await expect(found).toHaveText('1 of 3');
  await press(page, 'Enter', 'Alt+w');
  await expect(found).toHaveText('2 of 2');
  await press(page, 'Alt+w', 'Alt+r');
  await page.keyboard.type('(');
  await expect(found).toHaveText('Invalid regex');
  await page.keyboard.type('a)');
  await press(page, 'Control+h');
  await page.keyboard.type('$1$1');
  await press(page, 'Control+Alt+Enter', 'Escape');
  await expectLines(text, 'cat', '  Cat', '  aalog', 'dog', '');

  await press(page, 'Control+Home', 'Control+Alt+ArrowDown');
  await text.getByText('dog').click({ modifiers: ['Alt'] });
  await expect(ui.statusBar).toContainText('3 cursors');
  await press(page, 'End', '!', 'Escape', 'Control+Home', 'Control+z', 'Escape', 'Control+End', 'ArrowUp');
  await press(page, 'Alt+Shift+ArrowDown', 'Control+Shift+L');
  await page.keyboard.type('пёс');
  await press(page, 'Escape', 'Control+Home', 'ArrowDown');
  // Ctrl+Shift+K in a Russian layout.
  await text.dispatchEvent('keydown', { key: 'Л', code: 'KeyK', ctrlKey: true, shiftKey: true });
  await press(page, 'Control+Shift+BracketLeft');
  await expectLines(text, 'cat…', 'пёс', 'пёс', '');

  await ui.button('Line ends: LF').click();
  await page.getByRole('menuitemradio', { name: 'CRLF' }).click();
  await ui.button('UTF-8').click();
  const encoding = async (name: string, action: string) => {
    await ui.dialog().getByLabel('Encoding', { exact: true }).click();
    await page.getByRole('option', { name }).click();
    await ui.button(action).click();
  };
  await encoding('Windows-1252', 'Save');
  await expect(ui.dialog()).toContainText('cannot hold');
  await app.expectAccessible();
  await encoding('CP866', 'Save');
  await expect(ui.tab(/^list.txt$/)).toBeVisible();
  expect(readFileSync(project.path('list.txt'), 'latin1')).toBe('cat\r\n  aalog\r\n¯ñá\r\n¯ñá\r\n');
  await ui.button('CP866').click();
  await encoding('Windows-1252', 'Reopen');
  await expect(text).toContainText('¯ñá');

  await ui.open('new.py');
  await page.keyboard.type('if a:');
  await expect(page.locator('.tok-keyword')).toHaveText('if');
  await page.keyboard.type('\nb');
  await press(page, 'Alt+Shift+ArrowRight', 'Alt+Shift+ArrowRight', 'Alt+Shift+ArrowLeft', 'c');
  await press(page, 'Control+s');
  await expect.poll(() => project.read('new.py')).toBe('if a:\r\n   c\r\n');
});

test('panes share a file, trade tabs, preview it, and come back', async ({ app, page }) => {
  const ui = workbench(page);
  const pane = (index: number) => page.locator('[data-editor-pane]').nth(index);
  const tabsOf = (index: number) => pane(index).getByRole('tab');
  const [left, right] = [ui.text('list.txt').first(), ui.text('list.txt').last()];
  await app.start();
  await ui.open('list.txt');
  await press(page, 'Control+Backslash');
  await expect(pane(1).getByRole('textbox')).toBeFocused();
  await press(page, 'Control+End', 'x', 'Control+1');
  await expect(left).toContainText('x');
  await expect(ui.statusBar).toContainText('Ln 1, Col 1');
  await press(page, 'Control+z');
  await expect(right).not.toContainText('x');
  await press(page, 'Control+PageDown');
  await expect(right).toBeFocused();
  await press(page, 'Control+PageUp');
  await expect(left).toBeFocused();

  await ui.open('README.md');
  await ui.button('Open Preview to the Side').click();
  const preview = page.getByRole('document', { name: 'README.md' });
  await expect(ui.text('README.md')).toBeFocused();
  await press(page, 'End', 's');
  await expect(preview.getByRole('heading')).toHaveText('Shops');
  await expect(preview.getByRole('img')).toHaveJSProperty('naturalWidth', 1);
  await app.expectAccessible();
  await preview.getByRole('link', { name: 'list' }).click();
  await expect(ui.statusBar).toContainText('Ln 2, Col 1');

  await ui.entry('pixel.dat').click();
  await expect(pane(1)).toContainText('1 × 1');
  await app.expectAccessible();
  await expect(tabsOf(1)).toHaveText([/list/, /pixel/, /Preview/]);
  const shown = pane(1).getByRole('tab', { selected: true });
  await press(page, 'Control+Tab');
  await expect(shown).toHaveText(/list/);
  await press(page, 'Control+Tab');
  await expect(shown).toHaveText(/pixel/);
  await page.keyboard.down('Control');
  await press(page, 'Tab', 'Tab');
  await page.keyboard.up('Control');
  await expect(shown).toHaveText(/Preview/);
  await press(page, 'Control+Tab');
  await expect(shown).toHaveText(/pixel/);
  await ui.tab('pixel.dat').dragTo(tabsOf(0).first(), { targetPosition: { x: 20, y: 10 } });
  await expect(tabsOf(0)).toHaveText([/pixel/, /list/, /README/]);
  await app.expectRemembered('editor.tabs', '"paths":["pixel.dat"');
  await app.restart();
  await expect(tabsOf(1)).toHaveText([/list/, /Preview/]);
  await expect(tabsOf(0)).toHaveText([/pixel/, /list/, /README.*unsaved/s]);

  await ui.open('README.md');
  await press(page, 'Control+Shift+e', 'F2');
  await expect(page.getByRole('tree').getByRole('textbox')).toBeFocused();
  await page.keyboard.type('GUIDE\n');
  await expect(ui.tab(/GUIDE.md/)).toHaveText([/unsaved/, /Preview/]);
  await tabsOf(1).first().click({ button: 'right' });
  await page.getByRole('menuitem', { name: 'Close All' }).click();
  await expect(page.getByRole('tablist', { name: 'Open tabs' })).toHaveCount(1);
  await press(page, 'Control+Shift+T');
  await expect(ui.text('list.txt')).toBeFocused();
});

test('Vim gets its keys, and the window the rest', async ({ app, page, project }) => {
  const ui = workbench(page);
  const mode = page.getByRole('status', { name: 'Vim mode' });
  await app.start({ set: { 'editor.vim': 'true' } });
  await ui.open('list.txt');
  await expect(page.locator('.cm-fat-cursor')).toBeVisible();
  await page.keyboard.type('ddA!');
  await expect(mode).toHaveText('INSERT');
  await press(page, 'Escape', 'Control+v');
  await expect(mode).toHaveText('VISUAL BLOCK');
  await press(page, 'Escape', 'Control+f');
  await expect(ui.statusBar).toContainText('Ln 4');
  await press(page, 'Control+s');
  await expect.poll(() => project.read('list.txt')).toBe('  Cat!\n  catalog\ndog\n');

  await page.keyboard.type('ggdd:wq\n');
  await expect(page.getByRole('tab')).toHaveCount(0);
  expect(project.read('list.txt')).toBe('  catalog\ndog\n');
  await ui.open('list.txt');
  await page.keyboard.type('dd:q!\n');
  await expect(page.getByRole('tab')).toHaveCount(0);
  expect(project.read('list.txt')).toBe('  catalog\ndog\n');
});

test.describe('even without the page’s security policy', () => {
  test.use({ bypassCSP: true });

  test('a preview runs no script and fetches nothing', async ({ app, model, page, project }) => {
    const ui = workbench(page);
    const script = 'console.log(404)';
    const far = model.url;
    project.write(
      'README.md',
      `<script>${script}</script><link rel="stylesheet" href="${far}/a.css"><iframe src="/frame"></iframe>

<b onclick="${script}" style="background:url(/style)">bold</b> <img src="none.png" onerror="${script}">

![far](${far}/a.png) [run](javascript:${script}) <a href="JavaScript:${script}">go</a> ![near](logo.svg)`,
    );
    project.write(
      'logo.svg',
      `<svg xmlns="http://www.w3.org/2000/svg" width="8" height="8" onload="${script}"><image href="${far}/b.png"/></svg>`,
    );
    await app.start();
    await ui.open('README.md');
    const traces: string[] = [];
    page.on('console', (line) => line.text() === '404' && traces.push(line.text()));
    page.on('request', (sent) => /\/(api|assets)\/|^data:/.test(sent.url()) || traces.push(sent.url()));

    await press(page, 'Control+Shift+V');
    const preview = page.getByRole('document', { name: 'README.md' });
    await expect(preview.locator('.absent')).toHaveText(['none.png', 'far']);
    await expect(preview.getByRole('img')).toHaveJSProperty('naturalWidth', 8);
    await expect(preview.getByRole('link')).toHaveCount(0);
    for (const words of ['bold', 'run', 'go']) await preview.getByText(words, { exact: true }).click();
    await ui.open('logo.svg');
    await press(page, 'Control+Shift+V');
    await expect(page.getByRole('tabpanel')).toContainText('8 × 8');
    expect(traces).toEqual([]);
  });
});
