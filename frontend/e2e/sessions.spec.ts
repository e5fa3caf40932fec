import type { Page } from '@playwright/test';
import { call, expect } from './fixtures';
import { test } from './support/agent';

const write = (path: string, content: string) => ({ calls: [call('file_write', { path, content })] });
const listed = (page: Page) =>
  page.getByRole('list', { name: 'Sessions', exact: true }).getByRole('listitem');

async function act(page: Page, title: string, action: string) {
  await page.getByRole('button', { name: `Actions for ${title}` }).click();
  await page.getByRole('menuitem', { name: action, exact: true }).click();
}

test('sessions run side by side, and are found, renamed, pinned, deleted and restored', async ({
  app,
  agent,
  model,
  page,
}) => {
  await model.script(
    write('a.txt', 'a'),
    { text: 'The <b>quokka</b> is a marsupial.' },
    { text: 'Written.' },
  );
  await app.start();
  await agent.send('Write a file');
  await expect(agent.permission).toBeVisible();
  await agent.send('/new');
  await expect(agent.permission).toBeHidden();
  await agent.send('Name an animal');
  await agent.expectShown('marsupial');

  await agent.send('/resume');
  const search = page.getByRole('searchbox', { name: 'Search sessions' });
  await expect(search).toBeFocused();
  await expect(listed(page)).toHaveText([/Name an animal/, /Write a file\s*Needs you/]);
  await app.expectAccessible();
  await search.press('ArrowDown');
  await search.press('Enter');
  await agent
    .button(/^Allow/)
    .first()
    .click();
  await agent.expectShown('Written.');

  await search.fill('quok');
  await expect(listed(page)).toHaveText([/Name an animal.*<b>quokka<\/b>/s]);
  await search.press('Enter');
  await agent.expectShown('marsupial');
  await search.press('Escape');

  await act(page, 'Name an animal', 'Rename…');
  await page.getByRole('textbox', { name: 'Title' }).fill('Zoology');
  await app.expectAccessible();
  await page.keyboard.press('Enter');
  await act(page, 'Zoology', 'Pin');
  await expect(listed(page).first().getByRole('img', { name: 'Pinned' })).toBeVisible();

  await act(page, 'Zoology', 'Delete');
  await expect(listed(page)).toHaveText([/Write a file/]);
  await page.getByRole('button', { name: 'Show the trash' }).click();
  await app.expectAccessible();
  await page.getByRole('button', { name: 'Restore Zoology' }).click();
  await page.getByRole('button', { name: 'Back to the sessions' }).click();
  await act(page, 'Write a file', 'Delete');
  await page.getByRole('button', { name: 'Show the trash' }).click();
  await page.getByRole('button', { name: 'Empty the trash…' }).click();
  await page.getByRole('button', { name: 'Delete for good', exact: true }).click();
  await expect(page.getByText('The trash is empty')).toBeVisible();
  expect(await app.call('Agent/Sessions')).toMatchObject([{ title: 'Zoology' }]);
});

test('a message is edited and run again, and a step is forked', async ({
  app,
  agent,
  model,
  page,
  project,
}) => {
  await model.script(
    { text: 'Hello there.' },
    write('README.md', 'wrong\n'),
    { text: 'Overwritten.' },
    { text: 'Left alone.' },
    { text: 'In the fork.' },
  );
  await app.start({ set: { 'permission.mode': 'edits' } });
  await agent.send('Greet me');
  await agent.expectShown('Hello there.');
  await agent.send('Overwrite the README');
  await agent.expectShown('Overwritten.');

  await agent.timeline.getByText('Overwrite the README').hover();
  await agent.button('Edit and run from here…').last().click();
  const dialog = page.getByRole('dialog');
  await expect(dialog).toContainText('1 file goes back.');
  await app.expectAccessible();
  await dialog.getByRole('textbox').fill('Keep the README');
  await page.keyboard.press('Enter');
  await agent.expectShown('Left alone.');
  expect(project.read('README.md')).toBe('# Shop\n');
  expect(JSON.stringify((await model.requests()).at(-1))).not.toContain('Overwrite the README');

  await agent.timeline.getByText('Hello there.').hover();
  await agent.button('Fork after step 1').last().click();
  await expect(agent.timeline).not.toContainText('Left alone.');
  await agent.send('Go another way');
  await agent.expectShown(/Hello there\..*In the fork\./s);
  await page.keyboard.press('Control+Alt+H');
  await expect(listed(page)).toHaveText([/Greet me/, /from step 1/]);
});

test('a fork from the middle of a run is told from its origin', async ({ app, agent, model, page }) => {
  await model.script(write('README.md', 'new\n'), { text: 'Overwritten.' });
  await app.start({ set: { 'permission.mode': 'edits' } });
  await agent.send('Overwrite the README');
  await agent.expectShown(/Overwritten\..*Done in/s);
  await agent.send('/fork 1');
  await agent.expectShown('Forked here');
  await expect(page.getByRole('region', { name: 'Notices' })).toContainText('You are in the fork.');
  await page.getByRole('button', { name: /^Session:.*Fork:/ }).click();
  await expect(page.getByRole('menu')).toContainText(/fork from step 1.*2 steps/s);
  await page.keyboard.press('Escape');
  await page.getByRole('button', { name: 'Go back' }).click();
  await agent.expectShown('Overwritten.');
});

test('Settings offers 30 days of retention', async ({ app, page }) => {
  await app.start();
  await page.keyboard.press('Control+,');
  await page.getByRole('button', { name: 'Use 30 days' }).click();
  await expect
    .poll(async () => (await app.call('Settings/List', '')).settings)
    .toContainEqual(expect.objectContaining({ key: 'sessions.retentionDays', value: '30' }));
});
