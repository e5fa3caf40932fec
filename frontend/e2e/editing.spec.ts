import type { Locator } from '@playwright/test';
import { call, expect } from './fixtures';
import { test } from './support/agent';
import { workbench } from './support/workbench';

const wordy = (word: string) => `\t\t${`${word} `.repeat(40)}\n`;

test.use({ files: { 'notes.txt': 'one two\n', 'deep.txt': wordy('old') } });

test('each field has its own undo, by keys and from the menu', async ({ app, agent, model, page }) => {
  const ui = workbench(page);
  const filter = page.getByLabel('Filter settings');
  await model.script({ text: 'Noted.' });
  await app.start();
  await ui.open('notes.txt');
  await page.keyboard.type('x');
  await agent.composer.pressSequentially('A long prompt');
  await app.menu('Edit', 'Select All');
  await agent.composer.press('Backspace');
  await expect(agent.composer).toHaveValue('');

  await page.keyboard.press('Control+Comma');
  await filter.pressSequentially('theme');
  await filter.press('Control+z');
  await filter.press('Control+z');
  await expect(filter).toHaveValue('');
  await expect(agent.composer).toHaveValue('');
  await filter.press('Control+y');
  await expect(filter).toHaveValue('theme');

  await agent.composer.focus();
  await app.menu('Edit', 'Undo');
  await expect(agent.composer).toHaveValue('A long prompt');
  await app.menu('Edit', 'Redo');
  await expect(agent.composer).toHaveValue('');
  await agent.composer.press('Control+z');
  await agent.composer.press('Enter');
  await agent.expectShown(/A long prompt.*Noted\./s);
  await expect(ui.text('notes.txt')).toHaveText('xone two');

  await app.menu('Agent', 'Connect a Model…');
  await page.getByRole('button', { name: 'Another address' }).click();
  const address = ui.dialog().getByLabel('Address', { exact: true });
  await address.pressSequentially('htp');
  await address.press('Control+z');
  await expect(address).toHaveValue('');
  await address.press('Control+Shift+z');
  await expect(address).toHaveValue('htp');
});

test('text is cut, copied and pasted from the Edit menu and the editor’s own', async ({
  app,
  agent,
  context,
  page,
}) => {
  const ui = workbench(page);
  const text = ui.text('notes.txt');
  const item = (name: string) => page.getByRole('menuitem', { name });
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  await app.start();
  await ui.open('notes.txt');
  await page.keyboard.press('Shift+End');
  await text.click({ button: 'right', position: { x: 20, y: 16 } });
  await app.expectAccessible();
  await item('Cut').click();
  await expect(text).toHaveText('');

  await agent.composer.click();
  await app.menu('Edit', 'Paste');
  await expect(agent.composer).toHaveValue('one two');
  await agent.composer.press('Control+z');
  await expect(agent.composer).toHaveValue('');

  await page.getByText('What shall we do').dblclick({ position: { x: 5, y: 8 } });
  await app.menu('Edit', 'Copy');
  await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toBe('What');
  await page.locator('.cm-gutters').click({ button: 'right' });
  await expect(item('Copy')).toBeDisabled();
  await item('Paste').click();
  await expect(text).toHaveText('What');
  await expect(text).toBeFocused();

  await page.evaluate(() => navigator.clipboard.writeText('\r\nnext'));
  await app.menu('Edit', 'Paste');
  await expect(text.locator('.cm-line')).toHaveText(['What', 'next', '']);
  await expect(text.locator('.cm-specialChar')).toHaveCount(0);
});

/** How far right of a line's first word its last row begins, in pixels. */
function hangOf(line: Locator) {
  return line.evaluate((element) => {
    const boxes = [];
    const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
    for (let node; (node = walker.nextNode());) {
      for (const { index } of String(node.textContent).matchAll(/\S/g)) {
        const range = new Range();
        range.setStart(node, index);
        range.setEnd(node, index + 1);
        boxes.push(range.getBoundingClientRect());
      }
    }
    const lastRow = boxes.at(-1)?.top;
    return boxes.length > 0 ? boxes.filter(({ top }) => top === lastRow)[0].left - boxes[0].left : 0;
  });
}

test('wrapped lines of a diff hang under their indentation', async ({ app, agent, model, page }) => {
  await model.script(
    { calls: [call('file_read', { path: 'deep.txt' })] },
    { calls: [call('file_patch', { path: 'deep.txt', search: wordy('old'), replace: wordy('new') })] },
    { text: 'Changed.' },
  );
  await app.start({ set: { 'permission.mode': 'edits' } });
  await agent.send('Change it.');
  await agent.expectShown('Changed.');
  await expect(page.getByRole('button', { name: '1 file changed' })).toBeVisible();
  await page.keyboard.press('Control+Shift+d');
  await expect.poll(() => hangOf(page.locator('ins'))).toBeGreaterThan(0);
  await expect.poll(() => hangOf(page.locator('del'))).toBeGreaterThan(0);
});
