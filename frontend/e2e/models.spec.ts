import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { Page } from '@playwright/test';
import { call, expect, Model } from './fixtures';
import { test } from './support/agent';
import { workbench } from './support/workbench';

const search = (page: Page) => page.getByRole('combobox', { name: 'Search models' });
const options = (page: Page) => page.getByRole('listbox', { name: 'Models' }).getByRole('option');
const connection = (model: Model) => ({ baseUrl: model.url, apiKey: Model.key, model: 'scripted' });

/** A provider that only lists models, as many as a gateway has. */
async function startCatalogue() {
  const data = Array.from({ length: 2000 }, (_, index) => ({
    id: `acme/model-${index}`,
    context_length: 1_000_000,
    supported_parameters: ['tools', 'max_tokens', 'reasoning'],
    architecture: { input_modalities: index % 2 ? ['text', 'image'] : ['text'] },
    pricing: { prompt: '0.000003', completion: '0.000015' },
  }));
  const server = createServer((_, response) => response.end(JSON.stringify({ data })));
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`, stop: () => server.close() };
}

test('the picker searches all profiles, and changes the model in mid-run', async ({
  app,
  page,
  model,
  agent,
}) => {
  const ui = workbench(page);
  const catalogue = await startCatalogue();
  await model.script(
    { text: 'Looking.', hold: true, calls: [call('file_read', { path: 'README.md' })] },
    { text: 'Done.' },
  );
  await app.start({ connected: false });
  await ui.button('Skip for now').click();
  await app.call('Settings/Connect', connection(model));
  await app.call('Settings/SaveProfile', { profile: 'acme', baseUrl: catalogue.url, model: 'acme/model-7' });
  await expect(ui.button('scripted')).toBeVisible();
  await agent.send('Go.');
  await agent.expectShown('Looking.');

  await ui.button('scripted').click();
  await expect(options(page).nth(1)).toContainText(/acme\/model-7\s+acme\s+1M\s+\$3 \/ \$15/);
  catalogue.stop();
  expect(await options(page).count()).toBeLessThan(50);
  await app.expectAccessible();
  await search(page).fill('model-199 images');
  await expect(options(page)).toHaveCount(6);
  await expect(options(page).first().getByRole('img')).toHaveCount(3);
  await page.getByLabel('Reasoning effort').click();
  await page.getByRole('option', { name: 'high', exact: true }).click();
  await search(page).fill('my-own');
  await search(page).press('Enter');
  await expect(ui.dialog()).toBeHidden();
  await expect(ui.button('my-own')).toBeVisible();
  await model.release();
  await agent.expectShown(/The model is now my-own.*Done\./s);
  expect((await model.requests()).map(({ model }) => model)).toEqual(['scripted', 'my-own']);

  await page.keyboard.press('Control+Alt+Period');
  await expect(ui.dialog()).toContainText('No list from acme.');
  await expect(page.getByLabel('Reasoning effort')).toHaveText('high');
  await ui.button('Back to the default').click();
  await expect(ui.dialog()).toBeHidden();
  await ui.button('scripted').click();
  await page.getByLabel('Make my choice the default').check();
  await search(page).press('ArrowDown');
  await search(page).press('Enter');
  await expect(ui.dialog()).toBeHidden();
  await expect(ui.button('acme/model-7')).toBeVisible();
  expect(await app.call('Settings/Profiles')).toMatchObject([{ active: false }, { active: true }]);
  await agent.send('/model @default');
  await expect(ui.button('scripted')).toBeVisible();
});

test('a profile is saved, edited and removed, and its headers are sent', async ({
  app,
  page,
  model,
  agent,
}) => {
  const ui = workbench(page);
  await model.script({ text: 'Hello from work.' });
  await app.start({ connected: false });
  await page.getByRole('button', { name: 'Another address' }).click();
  await page.getByLabel('Address', { exact: true }).fill(model.url);
  await page.getByLabel('API key').fill(Model.key);
  await page.getByRole('combobox', { name: 'Model' }).fill('scripted');
  await page.getByLabel('Profile name').fill('Work');
  await ui.button('API, proxy and headers').click();
  await page.getByLabel('Headers').fill('no colon');
  await ui.button('Connect').press('Enter');
  await expect(ui.dialog().getByRole('alert')).toContainText('Name: value');
  await page.getByLabel('Headers').fill('X-Team: search, ads');
  await app.expectAccessible();
  await ui.button('Connect').click();
  await ui.button('Done').click();

  await app.menu('Agent', 'Connect a Model…');
  await ui.button('Edit work').click();
  await expect(page.getByLabel('Headers')).toHaveValue('X-Team: ••••••••');
  await page.getByRole('combobox', { name: 'Model' }).fill('second');
  await ui.button('Save').click();
  await expect(page.getByRole('listitem', { name: 'work' })).toContainText(/second.*In use/s);
  await app.expectAccessible();
  await ui.button('Cancel').click();
  await agent.send('Hello.');
  await agent.expectShown('Hello from work.');
  expect((await model.requests())[0]).toMatchObject({
    model: 'second',
    header: { 'X-Team': ['search, ads'] },
  });

  await app.menu('Agent', 'Connect a Model…');
  await ui.button('Remove work').click();
  await ui.button('Remove').click();
  await expect(page.getByRole('region', { name: 'Your profiles' })).toBeHidden();
  await ui.button('Skip for now').click();
  await expect(ui.button('No model')).toBeVisible();
});

test('a fallback is picked in Settings, and the spending limit leads to its setting', async ({
  app,
  page,
  model,
  agent,
}) => {
  const ui = workbench(page);
  const read = { calls: [call('file_read', { path: 'README.md' })] };
  await model.script(
    { status: 402, body: '{"error":{"message":"No credit"}}' },
    { text: 'Spare here.' },
    read,
  );
  await app.start({
    set: { 'agent.spendingLimit': '0.001', 'llm.inputPrice': '3', 'llm.outputPrice': '15' },
  });
  await ui.button('scripted').click();
  await expect(ui.dialog()).toContainText('The model was set at launch (TRANSOM_MODEL).');
  await ui.button('Close').click();

  await ui.button('Settings').click();
  await expect(page.getByRole('group', { name: 'llm.stallTimeoutMs' })).toBeHidden();
  await ui.button('More model settings').click();
  await expect(page.getByRole('group', { name: 'llm.stallTimeoutMs' })).toBeVisible();
  await ui.button('Choose the fallback model').click();
  await search(page).fill('spare');
  await search(page).press('Enter');
  await expect(page.getByLabel('Fallback model', { exact: true })).toHaveValue('spare@default');

  await agent.send('Go.');
  await agent.expectShown(/The run goes on with the fallback model.*Spare here\..*Done in/s);
  await agent.send('Again.');
  await agent.button('Change the limit').click();
  await expect(page.getByRole('group', { name: 'agent.spendingLimit' })).toBeInViewport();
  await app.expectAccessible();
});
