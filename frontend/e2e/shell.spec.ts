import { expect, test } from './fixtures';
import { workbench } from './support/workbench';

test.use({
  files: { 'README.md': '# Shop\n', 'src/cart.go': 'package cart\n', '.git/HEAD': 'ref: refs/heads/main\n' },
});

test('the window names the project, follows its branch and lists its shortcuts', async ({
  app,
  page,
  project,
}) => {
  const ui = workbench(page);
  await app.start();
  await expect(page.getByRole('banner')).toContainText('shop — main');
  await app.expectAccessible();

  project.write('.git/HEAD', 'ref: refs/heads/rounding\n');
  await app.refocus();
  await expect(ui.statusBar).toContainText('rounding');
  await expect(page).toHaveTitle('shop — rounding');

  await page.getByRole('menuitem', { name: 'View', exact: true }).click();
  await expect(page.getByRole('menuitemcheckbox', { name: 'Side Bar' })).toBeChecked();
  await app.expectAccessible();
  await page.keyboard.press('Escape');

  await app.menu('Help', 'Keyboard Shortcuts');
  await expect(ui.dialog().getByRole('listitem').filter({ hasText: 'Side Bar' })).toContainText('Ctrl+B');
  await app.expectAccessible();
  await page.keyboard.press('Control+b');
  await page.keyboard.press('Escape');
  await expect(ui.dialog()).toBeHidden();
  await expect(page.getByRole('tree'), 'a shortcut does nothing behind a dialog').toBeVisible();
});

test('panels, tabs and folders come back after a crash', async ({ app, page }) => {
  const ui = workbench(page);
  const sideBar = page.getByRole('complementary', { name: 'Side bar' });
  const composer = page.getByLabel('Message to the agent');
  const sideWidth = async () => (await sideBar.boundingBox())?.width;
  await app.start();
  await ui.open('README.md');
  await ui.entry('src').click();
  await ui.entry('cart.go').click();
  await ui.tab('README.md').click();

  await page.getByRole('separator', { name: 'Resize the side bar' }).hover();
  await page.mouse.down();
  await page.mouse.move(44 + 400, 400, { steps: 3 });
  await page.mouse.up();
  await expect.poll(sideWidth).toBeCloseTo(400, -1);

  await page.keyboard.press('Control+b');
  await expect(sideBar).toBeHidden();
  await page.getByRole('separator', { name: 'Resize the agent panel' }).press('ArrowLeft');
  await app.expectRemembered('workbench.layout', '"agentWidth":475');
  await page.keyboard.press('Control+Comma');
  await expect(page.getByLabel('Filter settings')).toBeFocused();
  await page.keyboard.press('Control+Alt+b');
  await expect(composer).toBeHidden();
  await app.expectRemembered('workbench.layout', '"agentOpen":false');
  await app.expectRemembered('editor.tabs', '"active":"file:README.md"');

  await app.restart('SIGKILL');
  await expect(page.getByLabel('Filter settings')).toBeVisible();
  await expect(composer).toBeHidden();
  await expect(page.getByRole('tab')).toHaveText(['README.md', 'cart.go']);
  await expect(ui.text('README.md')).toContainText('# Shop');
  await page.setViewportSize({ width: 1920, height: 1080 });
  await expect.poll(sideWidth).toBeCloseTo(400, -1);

  await ui.button('Explorer').click();
  await expect(ui.entry('cart.go')).toBeVisible();
  await page.keyboard.press('Control+l');
  await expect(composer).toBeFocused();
});

test('menus answer to the keyboard, a panel is dragged shut, and focus is reported', async ({
  app,
  page,
}) => {
  const ui = workbench(page);
  const reported = page.waitForRequest('**/Window/SetFocused');
  await app.start();
  expect((await reported).postData()).toBe('[true]');

  await page.getByRole('menuitem', { name: 'Agent' }).press('Enter');
  await expect(page.getByRole('menuitem', { name: 'New Session' })).toBeFocused();
  await page.keyboard.press('ArrowLeft');
  await expect(page.getByRole('menuitem', { name: 'Go', exact: true })).toHaveAttribute(
    'aria-expanded',
    'true',
  );
  await page.keyboard.press('ArrowLeft');
  await expect(page.getByRole('menuitem', { name: 'Explorer' })).toBeVisible();
  await page.getByRole('menuitem', { name: 'Explorer' }).press('Enter');
  await expect(page.getByRole('tree')).toBeFocused();

  await page.getByRole('separator', { name: 'Resize the side bar' }).hover();
  await page.mouse.down();
  await page.mouse.move(50, 400, { steps: 3 });
  await page.mouse.up();
  await expect(ui.button('Explorer')).toHaveAttribute('aria-pressed', 'false');
  await ui.button('Toggle the side bar').click();
  await ui.open('README.md');
});

test('the theme follows the system until one is chosen, which is set before anything is drawn', async ({
  app,
  page,
}) => {
  const root = page.locator('html');
  await app.start();
  await expect(root).toHaveAttribute('data-theme', 'light');
  await page.emulateMedia({ colorScheme: 'dark' });
  await expect(root).toHaveAttribute('data-theme', 'dark');
  await app.menu('View', 'Theme');
  await page.getByRole('menuitemcheckbox', { name: 'Light Theme' }).click();
  await expect(root).toHaveAttribute('data-theme', 'light');

  await page.addInitScript(() => {
    new MutationObserver(() => {
      const { dataset } = document.documentElement;
      if (document.querySelector('header')) dataset.firstTheme ??= String(dataset.theme);
    }).observe(document, { childList: true, subtree: true });
  });
  await page.reload();
  await expect(root).toHaveAttribute('data-first-theme', 'light');
});

test('the page paints no background of its own until it knows the theme', async ({ app, page }) => {
  await app.start({ set: { 'ui.theme': 'dark' } });
  await page.route('**/Project/Recent', () => undefined);
  await page.route('**/Settings/List', () => undefined);
  await page.reload();
  for (const part of ['html', 'body'])
    await expect(page.locator(part)).toHaveCSS('background-color', 'rgba(0, 0, 0, 0)');
  await page.unroute('**/Settings/List');
  await page.reload();
  await expect(page.locator('body')).toHaveCSS('background-color', 'rgb(23, 24, 29)');
  await expect(page.getByRole('menubar')).toBeHidden();
});

test('a menu covers the divider, even where its z-index is lost as in WebKit', async ({ app, page }) => {
  await app.start();
  const divider = await page.getByRole('separator', { name: 'Resize the side bar' }).boundingBox();
  await page.getByRole('menuitem', { name: 'View', exact: true }).click();
  await expect(page.getByRole('menu')).toBeInViewport();
  await page.addStyleTag({ content: '[data-bits-floating-content-wrapper] { z-index: auto !important }' });
  const onTop = (x: number) => document.elementFromPoint(x, 80)?.closest('[role=menu]')?.role;
  expect(await page.evaluate(onTop, divider?.x ?? 0)).toBe('menu');
});

test('a wrong token gets a clear screen, and the right link leads out of it', async ({ app, page }) => {
  await app.start();
  await page.goto(app.link.replace(/token=.*/, 'token=wrong'));
  await expect(page.getByRole('alert')).toContainText('This window can’t reach Transom');
  await expect(page.getByRole('alert')).toContainText('link');
  await app.expectAccessible();

  await page.goto(app.link);
  await expect(page.getByRole('tree')).toBeVisible();
});

test('with the backend gone, a save fails aloud and the edit stays', async ({ app, page }) => {
  const ui = workbench(page);
  await app.start();
  await ui.open('README.md');
  await page.keyboard.type('kept ');
  await app.stop('SIGKILL');
  await page.keyboard.press('Control+s');

  const toast = page
    .getByRole('region', { name: 'Notices' })
    .locator('div', { hasText: 'README.md was not saved' });
  await expect(toast).toContainText('Transom is not answering');
  await expect(ui.tab('README.md (unsaved)')).toBeVisible();
  await app.expectAccessible();
  await toast.getByRole('button', { name: 'Dismiss' }).click();
  await expect(toast).toBeHidden();
});
