import type { Page } from '@playwright/test';
import { expect, Model, test } from './fixtures';
import { workbench } from './support/workbench';

function setting(page: Page, key: string) {
  const row = page.getByRole('group', { name: key, exact: true });
  const field = row.locator('input, [role=combobox]');
  return {
    row,
    field,
    source: row.getByTitle('The layer that the value in use comes from'),
    reset: () => row.getByRole('button', { name: 'Reset' }).click(),
    async enter(value: string) {
      await field.fill(value);
      await field.press('Enter');
    },
  };
}

test('a setting is edited and reset by layer, and a bad value stays with its error', async ({
  app,
  page,
}) => {
  const limit = setting(page, 'agent.autoContinueLimit');
  const edit = (layer: string) => page.getByRole('radio', { name: layer }).check();
  await app.start();
  await page.keyboard.press('Control+Comma');
  await expect(setting(page, 'llm.model').row).toContainText('Overridden by TRANSOM_MODEL: scripted');
  await page.getByLabel('Filter settings').fill('AUTOcontinue');
  await expect(page.getByRole('region', { name: 'Settings', exact: true }).getByRole('group')).toHaveCount(1);
  await expect(limit.source).toHaveText('Default');

  await limit.enter('many');
  await expect(limit.row.getByRole('alert')).toContainText('"many" is not valid for “Steps in a run”.');
  await expect(limit.field).toHaveValue('many');
  await app.expectAccessible();
  await limit.enter('llm.model');
  await expect(limit.row.getByRole('alert')).toContainText('"llm.model" is not valid');
  await limit.enter('50');
  await expect(limit.source).toHaveText('User');
  await expect(limit.row.getByRole('alert')).toBeHidden();

  await edit('Session');
  await limit.enter('7');
  await expect(limit.source).toHaveText('Session');
  await edit('Project');
  await expect(limit.field).toHaveValue('50');
  await expect(limit.row).toContainText('Overridden by the session layer: 7');

  // Leaving the field for another layer stores it in the layer that it was typed for.
  await limit.field.fill('30');
  await edit('Session');
  await limit.reset();
  await expect(limit.source).toHaveText('Project');
  await expect(limit.field).toHaveValue('30');
});

test('choices and switches apply at once, and a key is never shown', async ({ app, page }) => {
  const key = setting(page, 'llm.apiKey');
  const notifications = setting(page, 'ui.notifications');
  await app.start();
  await workbench(page).button('Settings').click();
  await key.enter('sk-typed-0123456789');
  await expect(key.field).toHaveValue('');
  await expect(key.field).toHaveAttribute('placeholder', /Saved/);
  await expect(page.locator('body')).not.toContainText(Model.key.slice(-4));

  await notifications.field.uncheck();
  await expect(notifications.source).toHaveText('User');
  await setting(page, 'ui.theme').field.click();
  await app.expectAccessible();
  await page.getByRole('option', { name: 'dark' }).click();
  await expect(page.locator('html')).toHaveAttribute('data-theme', 'dark');
  await app.expectAccessible();
});

test('a list adds up its layers, and a bad item stays with its error', async ({ app, page }) => {
  const deny = setting(page, 'permission.deny');
  const items = deny.row.getByRole('listitem');
  await app.start({ set: { 'permission.deny': '["shell(curl)"]' } });
  await app.menu('Agent', 'Permission Rules');
  await deny.enter('shell(rm');
  await expect(deny.row.getByRole('alert')).toContainText('shell(rm');
  await expect(deny.field).toHaveValue('shell(rm');
  await deny.enter('shell(rm)');
  await expect(deny.field).toHaveValue('');
  await page.getByRole('radio', { name: 'Project' }).check();
  await deny.enter('shell(git push)');
  await expect(items).toHaveText([/rm\)\s*User/, /push\)\s*Project/, /curl\)\s*Environment/]);
  await expect(items.last().getByRole('button')).toHaveCount(0);
  await app.expectAccessible();

  await deny.row.getByRole('button', { name: 'Remove shell(rm)' }).click();
  await expect(items).toHaveText([/push/, /curl/]);
  await expect(deny.field).toBeFocused();
});
