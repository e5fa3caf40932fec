import { expect, test } from './fixtures';
import { workbench } from './support/workbench';

test('a shortcut is rebound, removed and reset, and works in a Russian layout', async ({ app, page }) => {
  const ui = workbench(page);
  const tree = page.getByRole('tree');
  const keys = page.getByRole('button', { name: 'Change the shortcut of Side Bar' });
  await app.start();
  await app.menu('Help', 'Keyboard Shortcuts');
  await page.getByLabel('Filter shortcuts').fill('side bar');
  await keys.press('Enter');
  await page.keyboard.press('x');
  await expect(ui.dialog().getByRole('alert')).toContainText('Hold Ctrl');
  await page.keyboard.press('Control+j');
  await expect(ui.dialog().getByRole('status')).toHaveText('These keys are also those of: Bottom Panel');
  await app.expectAccessible();
  await keys.press('Enter');
  await page.keyboard.press('Control+Alt+u');
  await expect(keys).toHaveText('Ctrl+Alt+U');

  await app.restart('SIGKILL');
  await ui.open('README.md');
  await page.keyboard.press('Control+b');
  await expect(tree).toBeVisible();
  await ui
    .text('README.md')
    .dispatchEvent('keydown', { key: 'г', code: 'KeyU', ctrlKey: true, altKey: true });
  await expect(tree).toBeHidden();

  await app.menu('Help', 'Keyboard Shortcuts');
  await ui.button('Reset the shortcut of Side Bar').click();
  await expect(keys).toHaveText('Ctrl+B');
  await ui.button('Remove the shortcut of Side Bar').click();
  await expect(keys).toHaveText('None');
});

test('F6 goes round the window, which zooms, holds still, and changes language with no edit lost', async ({
  app,
  page,
}) => {
  const ui = workbench(page);
  await app.start({ set: { 'ui.reduceMotion': 'true' } });
  await expect(page.locator('html')).toHaveAttribute('data-still');
  await ui.open('README.md');
  await page.keyboard.type('kept ');
  await page.keyboard.press('F6');
  await expect(page.getByLabel('Message to the agent')).toBeFocused();
  await page.keyboard.press('Shift+F6');
  await expect(ui.text('README.md')).toBeFocused();
  await page.keyboard.press('Shift+F6');
  await expect(page.getByRole('tree')).toBeFocused();

  await app.menu('View', 'Zoom');
  await page.getByRole('menuitem', { name: 'Zoom In' }).click();
  await expect(page.locator('body')).toHaveCSS('font-size', '14.3px');

  await app.menu('View', 'Language');
  await page.getByRole('menuitemcheckbox', { name: 'Русский' }).click();
  await expect(page.getByRole('menuitem', { name: 'Файл' })).toBeVisible();
  await expect(ui.text('README.md')).toContainText('kept # Shop');
  await page.keyboard.press('Control+Comma');
  await expect(page.getByText('Адрес', { exact: true })).toBeVisible();
  await app.expectAccessible();

  await app.menu('Вид', 'Язык');
  await page.getByRole('menuitemcheckbox', { name: '简体中文' }).click();
  await expect(page.getByRole('menuitem', { name: '文件' })).toBeVisible();
  await expect(page.locator('html')).toHaveAttribute('lang', 'zh-CN');
});
