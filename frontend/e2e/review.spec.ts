import type { Page } from '@playwright/test';
import { call, expect } from './fixtures';
import { test } from './support/agent';

const prices = Array.from({ length: 30 }, (_, index) => `const price${index + 1} = ${index + 1};\n`).join('');
const edit = (path: string, search: string, replace: string) => call('file_patch', { path, search, replace });
const shell = (command: string) => ({ calls: [call('shell', { command })] });
const unattended = { set: { 'permission.mode': 'auto' } };
const work = [
  { calls: [call('file_read', { path: 'prices.js' })] },
  { calls: [edit('prices.js', '= 2;', '= 200;'), edit('prices.js', '= 25;', '= 2500;')] },
  shell("rm old.txt && printf 'a\\0b' > logo.bin && echo fresh > new.txt"),
  { text: 'Raised.' },
];

test.use({ files: { 'prices.js': prices, 'old.txt': 'stale\n' } });

const section = (page: Page, path: string) => page.getByRole('region', { name: path, exact: true });
const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true });

test('hunks and files are kept and undone, and the agent is told', async ({
  app,
  agent,
  model,
  page,
  project,
}) => {
  await model.script(...work);
  await app.start(unattended);
  await agent.send('Raise the prices.');
  await agent.expectShown('Raised.');
  await agent.button('Changed 3 files').click();
  await expect(agent.timeline.getByRole('list', { name: 'Changed files' })).toContainText(
    /old\.txt\s*deleted/,
  );
  await expect(agent.region('Changes')).toContainText('4 files changed');

  await page.keyboard.press('ControlOrMeta+Shift+D');
  const file = section(page, 'prices.js');
  await expect(file.locator('ins')).toHaveText(['const price2 = 200;', 'const price25 = 2500;']);
  await expect(file.locator('.tok-keyword').first()).toHaveText('const');
  await expect(section(page, 'logo.bin')).toContainText(/binary/i);
  await expect(file).not.toContainText('price12');
  await app.expectAccessible();

  await expect(file.getByRole('button', { expanded: true })).toBeFocused();
  await page.keyboard.press('n');
  await expect(file.getByRole('group', { name: 'Line 2', exact: true })).toBeFocused();
  await page.keyboard.press('k');
  await expect(file.getByRole('group', { name: 'Line 25' })).toBeFocused();
  await expect(file.getByRole('group', { name: 'Line 2', exact: true })).toContainText('Kept');
  await page.keyboard.press('u');
  await expect.poll(() => project.read('prices.js')).toBe(prices.replace('= 2;', '= 200;'));
  await expect(file.getByRole('button', { expanded: false })).toBeVisible();
  await agent.region('Notices').getByRole('button', { name: 'Redo' }).click();
  await expect.poll(() => project.read('prices.js')).toContain('2500');
  await agent.expectShown(/You undid 1 change in prices\.js\s*Redone/);

  await button(page, 'Side by side').click();
  await file.getByRole('button', { name: '16 unchanged lines' }).click();
  await expect(file.getByText('price12')).toHaveCount(2);
  await button(page, 'Undo old.txt').click();
  await expect(section(page, 'old.txt')).toBeHidden();
  expect(project.read('old.txt')).toBe('stale\n');
  await button(page, 'Keep all').click();
  await expect(agent.region('Changes')).toContainText('All kept');
  await button(page, 'Undo all').click();
  await page.getByRole('dialog').getByRole('button', { name: 'Undo all' }).click();
  await expect(page.getByText('No changes to review')).toBeVisible();
  expect([project.read('prices.js'), project.read('new.txt')]).toEqual([prices, null]);

  await model.script({ text: 'Noted.' });
  await agent.send('Go on.');
  await agent.expectShown('Noted.');
  await agent.button('Told the agent what happened').click();
  await expect(agent.timeline.getByRole('group', { name: 'What the agent was told' })).toContainText(
    'old.txt',
  );
});

test('comments outlive a restart, follow their line, and go as one message', async ({
  app,
  agent,
  model,
  page,
  project,
}) => {
  await model.script(...work, { text: 'Will do.' });
  await app.start(unattended);
  await agent.send('Raise the prices.');
  await agent.expectShown('Raised.');
  await button(page, 'Review').click();
  const file = section(page, 'prices.js');
  const field = page.getByRole('textbox', { name: 'Comment' });
  for (const [line, text] of [
    ['line 25', 'Too much'],
    ['old line 2', 'Keep <b>this</b>.'],
    ['line 3', 'Never mind'],
  ]) {
    await file.getByRole('button', { name: `Comment on ${line}`, exact: true }).click();
    await expect(field).toBeFocused();
    await page.keyboard.type(text);
    await page.keyboard.press('Enter');
  }
  await file
    .getByRole('group', { name: /, line 3$/ })
    .getByRole('button', { name: 'Delete' })
    .click();
  await file
    .getByRole('group', { name: /, line 25$/ })
    .getByRole('button', { name: 'Edit' })
    .click();
  await field.fill('Far too much.');
  await app.expectAccessible();
  await field.press('Enter');
  const [{ id }] = await app.call('Agent/Sessions');
  await app.expectRemembered(`review.comments.${id}`, 'Far too much.');

  project.write('prices.js', `// mine\n${project.read('prices.js')}`);
  await app.restart();
  await button(page, 'Review').click();
  await expect(file).toContainText('Keep <b>this</b>.');
  await button(page, 'Send 2 comments').click();
  await agent.expectShown('Will do.');
  const sent = (await model.requests()).at(-1)?.messages.at(-1)?.text;
  expect(sent).toContain('prices.js:26\n> const price25 = 2500;\nFar too much.');
  expect(sent).toContain('(before your change)\n> const price2 = 2;\nKeep <b>this</b>.');
  await expect(file).not.toContainText('Far too much.');
});

test('a thousand files and a long one are rendered only as they are reached', async ({
  app,
  agent,
  model,
  page,
}) => {
  await model.script(
    shell('mkdir gen && for n in $(seq 1000 1999); do echo $n > gen/$n.txt; done; seq 5000 > long.txt'),
    { text: 'Generated.' },
  );
  await app.start(unattended);
  await agent.send('Generate.');
  await expect(agent.region('Changes')).toContainText('1,001 files changed');
  await button(page, 'Review').click();
  await expect(section(page, 'gen/1000.txt').locator('ins')).toHaveText('1000');
  await expect(section(page, 'gen/1000.txt').getByRole('button', { expanded: true })).toBeFocused();
  await page.keyboard.press('p');
  await expect(section(page, 'long.txt').getByRole('button', { expanded: true })).toBeFocused();
  await expect(section(page, 'long.txt').locator('ins').first()).toBeInViewport();
  expect(await agent.region('Changed files').locator('ins').count()).toBeLessThan(500);
  await page.keyboard.press('n');
  await expect(section(page, 'gen/1000.txt').locator('ins')).toBeInViewport();
  await expect(section(page, 'gen/1000.txt').getByRole('button', { expanded: true })).toBeFocused();
  await page.keyboard.type('kkk');
  await expect(section(page, 'gen/1003.txt').getByRole('button', { expanded: true })).toBeFocused();
  await expect(page.getByText('1,001 files, 3 kept')).toBeVisible();
  await page.keyboard.type('cWhy?\n');
  await expect(section(page, 'gen/1003.txt').getByRole('group', { name: /line 1$/ })).toHaveText('Why?');
});
