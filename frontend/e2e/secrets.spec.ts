import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Locator, Page } from '@playwright/test';
import { call, expect, Model } from './fixtures';
import { test } from './support/inspector';

const token = 'ghp_16C7e42F292c6912E7710c8';

function filesHolding(folder: string, text: string): string[] {
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && readFileSync(join(entry.parentPath, entry.name)).includes(text))
    .map(({ name }) => name);
}

/** The raw request draws only the lines that are in sight. */
async function expectAtEnd(tab: Locator, text: string) {
  await expect(async () => {
    await tab.getByRole('textbox').evaluate((code) => code.scrollIntoView({ block: 'end' }));
    expect(await tab.textContent()).toContain(text);
  }).toPass({ timeout: 20_000 });
}

function dialogOf(page: Page) {
  const dialog = page.getByRole('dialog', { name: 'Redact a secret' });
  return {
    dialog,
    field: dialog.getByRole('textbox', { name: 'Text to redact' }),
    confirm: dialog.getByRole('button', { name: 'Redact for good' }),
  };
}

test('a selected secret is redacted from the timeline, the inspector, the draft and the disk', async ({
  app,
  agent,
  inspector,
  model,
  page,
  scratch,
}) => {
  const { dialog, field, confirm } = dialogOf(page);
  await model.script(
    { calls: [call('shell', { command: `test -n ${token}` })] },
    { text: 'It works.' },
    { text: 'Fine.' },
  );
  await app.start({ set: { 'permission.mode': 'auto' } });
  await agent.send(token);
  await agent.expectShown('It works.');
  await agent.expectState('Idle');
  await agent.composer.fill(`Again ${token}`);
  await inspector.meter.click();
  await inspector.scrubber.press('Home');
  await inspector.show('Raw');
  await expectAtEnd(inspector.tab, token);

  await agent.timeline.getByText(token, { exact: true }).dblclick({ position: { x: 20, y: 8 } });
  await agent.button('Redact a secret…').click();
  await expect(field).toHaveValue(token);
  await expect(dialog).toContainText(/Found in \d places.*Rotate the secret.*can’t be undone/s);
  await app.expectAccessible();
  await confirm.click();
  await expect(dialog).toContainText(/Redacted in \d places/);
  await expect(dialog.getByRole('button', { name: 'Close' })).toBeFocused();
  await page.keyboard.press('Enter');

  await agent.expectShown(/\[REDACTED:by-user\].*It works\..*You redacted a secret in \d places\./s);
  await expect(agent.composer).toHaveValue('Again [REDACTED:by-user]');
  await expectAtEnd(inspector.tab, '[REDACTED:by-user]');
  await expect(page.locator('body')).not.toContainText(token);
  expect(filesHolding(join(scratch, 'home'), token)).toEqual([]);
  const [{ id }] = await app.call('Agent/Sessions');
  expect(JSON.stringify(await app.call('Agent/Context', id, 2))).not.toContain(token);

  await agent.send('Go on');
  await agent.expectShown('Fine.');
  expect((await model.requests()).at(-1)?.raw).not.toContain(token);
});

test('the dialog says what is in the way, and what stays', async ({ app, agent, model, page, scratch }) => {
  const { dialog, field, confirm } = dialogOf(page);
  const write = (content: string) => ({ calls: [call('file_write', { path: 'deploy.ini', content })] });
  await model.script(write(`token=${token}\n`), write('token=\n'), { text: 'Working', hold: true });
  await app.start({ set: { 'permission.mode': 'auto' } });
  await agent.send(`Deploy with ${token} and ${Model.key}`);
  await agent.expectShown(/and \[REDACTED:api-key\].*Working/s);

  await agent.composer.fill('short');
  await agent.composer.selectText();
  await app.menu('Agent', 'Redact a Secret…');
  await expect(field).toHaveValue('short');
  await expect(dialog.getByRole('alert')).toContainText('fewer than 8 characters');
  await field.fill('not there at all');
  await expect(dialog).toContainText('It is not in this session');
  await expect(confirm).toBeDisabled();
  await field.fill(token);
  await expect(dialog.getByRole('listitem')).toHaveText(['deploy.ini']);
  await confirm.click();
  await expect(dialog.getByRole('alert')).toContainText('This session is running');

  await model.release();
  await agent.expectState('Idle');
  await dialog.getByRole('checkbox', { name: 'Delete those copies too' }).check();
  await app.expectAccessible();
  await confirm.click();
  await expect(dialog).toContainText(/Redacted in.*are deleted.*deploy\.ini/s);
  expect(filesHolding(join(scratch, 'home'), token)).toEqual([]);
});
