// A preset lists its models only once it has a key, so none of these gives one a key: no request leaves the machine.
import { expect, Model, test } from './fixtures';
import { workbench } from './support/workbench';

test('set-up opens once, can be skipped, and offers the demo', async ({ app, page }) => {
  const ui = workbench(page);
  await app.start({ connected: false });
  await page.getByRole('button', { name: 'OpenRouter' }).click();
  await expect(page.getByRole('link', { name: 'Get a key' })).toHaveAttribute(
    'href',
    'https://openrouter.ai/keys',
  );
  await expect(page.getByLabel('API key')).toBeFocused();
  await ui.button('Back').click();
  await ui.button('Skip for now').click();
  await app.expectRemembered('setup.offered', 'true');

  await app.restart();
  await ui.open('README.md');
  await app.menu('Agent', 'Connect a Model…');
  await ui.dialog().getByRole('button', { name: 'Try the scripted demo' }).click();
  await expect(page.getByRole('banner').getByText('Scripted demo')).toBeVisible();
});

test('a local server is found, and one click connects to it', async ({ app, page, model }) => {
  const ui = workbench(page);
  await app.start({ connected: false, dir: '', env: { TRANSOM_LOCAL_SERVERS: model.url } });
  const found = page.getByRole('region', { name: 'Found on this computer' }).getByRole('button').first();
  await expect(found).toContainText(`scripted · ${model.url}`);
  await app.expectAccessible();
  await found.click();
  await expect(ui.dialog('The agent has a model')).toContainText(`scripted at ${model.url}`);
  await ui.button('Done').click();
  await expect(page.getByRole('main')).toContainText('Using scripted');
});

test('another address is listed, tested and connected, and the agent uses it', async ({
  app,
  page,
  model,
}) => {
  const ui = workbench(page);
  const key = page.getByLabel('API key');
  const name = page.getByRole('combobox', { name: 'Model' });
  await model.script({ text: 'OK' }, { text: 'Hello from the model.' });
  await app.start({ connected: false });
  await page.getByRole('button', { name: 'Another address' }).click();

  await page.getByLabel('Address', { exact: true }).fill(`${model.url}/wrong`);
  await key.fill('sk-wrong');
  await expect(ui.dialog()).toContainText('You can still type a model’s name.');
  await name.fill('my-own');
  await page.getByLabel('Address', { exact: true }).fill(model.url);
  await name.fill('SCRIPT');
  await expect(page.getByRole('option')).toContainText('200k tokens');
  await name.press('ArrowDown');
  await name.press('Enter');
  await expect(name).toHaveValue('scripted');

  await ui.button('Test connection').click();
  await expect(ui.dialog().getByRole('alert')).toContainText('Check that “API key” holds');
  await app.expectAccessible();
  await key.fill(Model.key);
  await ui.button('Test connection').click();
  await expect(ui.dialog()).toContainText('The connection works.');
  await ui.button('Connect').click();
  await ui.button('Done').click();

  await page.getByLabel('Message to the agent').fill('Hello.');
  await page.keyboard.press('Enter');
  await expect(page.getByText('Hello from the model.')).toBeVisible();
});

test('inside the demo, a saved model leads on to the user’s own folder', async ({
  app,
  page,
  model,
  project,
}) => {
  const ui = workbench(page);
  await app.start({ connected: false, dir: '', env: { TRANSOM_LOCAL_SERVERS: model.url } });
  const demo = ui.dialog().getByRole('button', { name: 'Try the scripted demo' });
  await expect(demo, 'a native tooltip would outlive the dialog').not.toHaveAttribute('title');
  await demo.click();
  await expect(page.getByRole('banner').getByText('Scripted demo')).toBeVisible();
  await app.menu('Agent', 'Connect a Model…');
  await page.getByRole('region', { name: 'Found on this computer' }).getByRole('button').first().click();
  await expect(ui.dialog('The model is saved')).toContainText('The demo keeps its script.');
  await app.expectAccessible();

  await ui.button('Open Folder…').click();
  await expect(page.getByLabel('Folder path')).toBeFocused();
  await page.keyboard.type(`${project.dir}\n`);
  await expect(ui.button('scripted')).toBeVisible();
});

test('it says when the environment overrides what was saved', async ({ app, page, model }) => {
  const ui = workbench(page);
  await app.start();
  await app.menu('Agent', 'Connect a Model…');
  await page.getByRole('button', { name: 'Another address' }).click();
  await page.getByLabel('Address', { exact: true }).fill(model.url);
  await page.getByRole('combobox', { name: 'Model' }).fill('my-own');
  await page.getByRole('combobox', { name: 'Model' }).press('Enter');
  await expect(ui.dialog('Saved, but overridden').getByRole('status')).toHaveText([
    /TRANSOM_MODEL: scripted/,
  ]);
});
