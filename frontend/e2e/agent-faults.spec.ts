import { join } from 'node:path';
import { call, expect, Model } from './fixtures';
import { test } from './support/agent';
import { Program } from './support/program';

test('a retry counts down with its cause, and broken text is dropped', async ({ app, agent, model }) => {
  await model.script(
    { text: 'Broken words', fault: 'reset' },
    { status: 429, body: '{"error":{"message":"Slow down"}}', header: { 'Retry-After': '50' } },
  );
  await app.start();
  await agent.send('Start');
  await agent.expectShown(/Trying again in \d\ds \(attempt 3 of \d+\)/);
  await agent.expectShown('Slow down');
  await expect(agent.timeline).not.toContainText('Broken words');
  await app.expectAccessible();
  await agent.composer.press('Escape');
  await agent.expectShown('2 attempts failed');
});

test('a wrong key names the cause and leads to the set-up', async ({ app, agent, page }) => {
  await app.start({ env: { TRANSOM_API_KEY: 'sk-wrong' } });
  await agent.send('Keep this prompt');
  await expect(agent.region('Problem')).toContainText('key');
  await agent.expectShown('Keep this prompt');
  await agent.expectState('Failed');
  await app.expectAccessible();
  await agent.button('Connect a model').click();
  await expect(page.getByRole('dialog')).toBeVisible();
});

test('after kill -9 the session has every step, and goes on', async ({ app, agent, model }) => {
  await model.script(
    { text: 'Step one.', calls: [call('file_read', { path: 'README.md' })] },
    { text: 'Step two.', calls: [call('file_write', { path: 'new.txt', content: 'new\n' })] },
    { text: 'Resumed.' },
  );
  await app.start();
  await agent.send('Start');
  await expect(agent.permission).toBeVisible();
  await app.restart('SIGKILL');
  await agent.expectShown(/Step one\..*README\.md.*Step two\./s);
  await expect(agent.permission).toBeHidden();
  await agent.button('Continue').click();
  await agent.expectShown('Resumed.');
});

test('a session that another process drives is followed', async ({
  app,
  agent,
  model,
  page,
  project,
  scratch,
}) => {
  await model.script(
    { text: 'From the terminal.\n\n', calls: [call('file_read', { path: 'README.md' })] },
    { text: 'Finished.', hold: true },
  );
  const run = await Program.start('bin/transom', ['run', '--json', '--dir', project.dir, 'Headless job'], {
    HOME: scratch,
    TRANSOM_HOME: join(scratch, 'home'),
    TRANSOM_KEYCHAIN: 'off',
    TRANSOM_LOCAL_SERVERS: 'none',
    TRANSOM_BASE_URL: model.url,
    TRANSOM_API_KEY: Model.key,
    TRANSOM_MODEL: 'scripted',
  });
  try {
    await expect.poll(async () => (await model.requests()).length).toBe(2);
    await app.start();
    await agent.expectShown('From the terminal.');
    await expect(page.getByText('Another Transom process')).toBeVisible();
    await model.release();
    await agent.expectShown('Finished.');
    await agent.expectState('Idle');
  } finally {
    await run.stop();
  }
});

test('hostile Markdown runs nothing and fetches nothing', async ({ app, agent, model, page }) => {
  const image = `${model.url}/pixel.png`;
  const text = [
    '<script>window.ran = true</script>',
    `<img src="${image}" onerror="window.ran = true">`,
    `![pixel](${image}) [press](javascript:window.ran=true)`,
    '1. Then:\n   ```js\n   const tag = "</pre><b>";\n   ```',
  ].join('\n\n');
  await model.script({ text });
  await app.start();
  await agent.send(`<img src="${image}">`);
  await agent.expectShown('Done in');
  await agent.expectShown('<script>window.ran = true</script>');
  await expect(agent.timeline.locator('.tok-string')).toHaveText('"</pre><b>"');
  await expect(agent.timeline.locator('img, script, b')).toHaveCount(0);
  await expect(agent.timeline.getByRole('link')).toHaveText(['[Image: pixel]']);
  await agent.timeline.getByText('press').click({ position: { x: 100, y: 8 } });
  expect(await page.evaluate('window.ran')).toBeUndefined();
});
