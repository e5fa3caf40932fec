import { call, expect } from './fixtures';
import { test } from './support/agent';

const cart = 'export function total(sum) {\n  return Math.floor(sum * 100);\n}\n';
const check = `grep -q round cart.js && printf '50%%\\r\\033[32mPASS\\033[0m\\n'\n`;
const fix = call('file_patch', { path: 'cart.js', search: 'Math.floor', replace: 'Math.round' });
const read = call('file_read', { path: 'cart.js' });

test.use({ files: { 'cart.js': cart, 'test.sh': check } });

test('the agent reads, edits and tests; the user reviews, restarts and goes on', async ({
  app,
  agent,
  model,
  page,
  project,
}) => {
  await model.script(
    {
      reasoning: 'Floor loses a cent.',
      text: 'I will look.',
      calls: [read, call('search', { pattern: 'total' })],
    },
    { calls: [fix] },
    { calls: [call('shell', { command: 'sh test.sh' })] },
    { text: 'Totals **round** now.' },
  );
  await app.start();
  await agent.send('Totals are a cent off.');

  await expect(agent.permission).toContainText('return Math.round(sum * 100);');
  expect(project.read('cart.js')).toBe(cart);
  await expect(agent.composer).toBeFocused();
  await app.expectAccessible();
  await agent.button(/^Allow/).click();
  await expect(agent.permission).toContainText('$ sh test.sh');
  await expect(agent.permission).toBeInViewport();
  await page.keyboard.press('ControlOrMeta+Shift+Enter');
  await expect(agent.timeline.locator('strong')).toHaveText('round');
  await expect(agent.timeline.getByRole('group', { name: 'Output' })).toHaveText('PASS');
  await expect(agent.timeline.getByText('PASS')).toHaveClass('text-success');

  await expect(agent.timeline).not.toContainText('Floor loses a cent.');
  await agent.button('Reasoning').click();
  await agent.expectShown('Floor loses a cent.');
  await agent.button('Read 1 file, 1 search').click();
  await agent.button(/^Read cart\.js/).click({ position: { x: 8, y: 8 } });
  const given = await agent.timeline.getByRole('group', { name: 'Full result' }).textContent();
  const sent = (await model.requests())[1].messages.find(({ role }) => role === 'tool');
  expect(given).toBe(sent?.text);
  await agent.button('cart.js').first().click();
  await expect(page.getByRole('tab', { name: 'cart.js' })).toBeVisible();

  const changes = agent.region('Changes');
  await changes.getByRole('button', { name: '1 file changed +1 −1' }).click();
  await changes.getByRole('button', { name: 'cart.js' }).click();
  const review = agent.region('cart.js');
  await expect(review.locator('del')).toContainText('Math.floor');
  project.write('cart.js', `${project.read('cart.js')}// mine\n`);
  await expect(review).toContainText('// mine');
  await expect(review.locator('ins')).toHaveText('return Math.round(sum * 100);');
  await app.expectAccessible();

  await agent.composer.fill('And the tax?');
  await app.expectRemembered('agent.draft', 'And the tax?');
  await app.restart();
  await agent.expectShown('Totals round now.');
  await expect(changes).toContainText('1 file changed');
  await expect(agent.composer).toHaveValue('And the tax?');
  await model.script({ text: 'Tax is fine.' });
  await agent.composer.press('Enter');
  await agent.expectShown('Tax is fine.');
  expect((await model.requests()).at(-1)?.raw).toContain('Totals are a cent off.');
});

test('a denial carries its note, and typing decides nothing', async ({
  app,
  agent,
  model,
  page,
  project,
}) => {
  await model.script({ calls: [read, fix] }, { text: 'Understood.' });
  await app.start();
  await agent.send('Fix it.');
  await expect(agent.permission).toBeVisible();
  await page.keyboard.type('y a 1');
  await expect(agent.composer).toHaveValue('y a 1');
  await agent.permission.getByRole('textbox').fill('Use integers.');
  await agent.button(/^Deny/).click();
  await agent.expectShown('Understood.');
  await agent.expectShown('Your note: Use integers.');
  expect((await model.requests())[1].raw).toContain('Use integers.');
  expect(project.read('cart.js')).toBe(cart);
});

test('the keyboard shows a hidden request before it allows it', async ({
  app,
  agent,
  model,
  page,
  project,
}) => {
  await model.script({ calls: [read, fix] }, { text: 'Fixed.' });
  await app.start();
  await agent.send('Fix it.');
  await expect(agent.permission).toBeVisible();
  await page.keyboard.press('ControlOrMeta+Alt+B');
  await expect(agent.permission).not.toBeInViewport();
  await page.keyboard.press('ControlOrMeta+Shift+Enter');
  await expect(agent.permission).toBeInViewport();
  expect(project.read('cart.js')).toBe(cart);
  await page.keyboard.press('ControlOrMeta+Shift+Enter');
  await agent.expectShown('Fixed.');

  await page.keyboard.press('ControlOrMeta+Alt+B');
  await expect(agent.composer).toBeHidden();
  await page.keyboard.press('ControlOrMeta+L');
  await expect(agent.composer).toBeFocused();
});

test('the mode belongs to its session, and a run goes on behind another', async ({
  app,
  agent,
  model,
  page,
}) => {
  await model.script({ text: 'Before', hold: true, calls: [read, fix] }, { text: 'After' });
  await app.start();
  const mode = page.getByRole('button', { name: 'Permission mode' });
  await mode.click();
  await page.getByRole('menuitemradio', { name: 'Allow edits' }).click();
  await expect(mode).toContainText('Allow edits');
  await agent.send('First job');
  await agent.expectShown('Before');

  await page.getByRole('button', { name: 'New session' }).click();
  await expect(agent.timeline).toBeHidden();
  await expect(mode).toContainText('Ask first');
  await model.release();
  await expect.poll(async () => (await model.requests()).length).toBe(2);
  await page.getByRole('button', { name: 'Session:' }).click();
  await page.getByRole('menuitemradio', { name: 'First job' }).click();
  await agent.expectShown(/Before.*Edited.*After/s);
});

test('with no model, the demo drives the real tools', async ({ app, agent, page }) => {
  await app.start({ connected: false });
  await page.getByRole('dialog').press('Escape');
  await expect(page.getByText('No model is connected')).toBeVisible();
  await page.getByRole('button', { name: 'Try the demo' }).last().click();
  await expect(page.getByText('the replies are scripted')).toBeVisible();
  await expect(agent.composer).not.toHaveValue('');
  await agent.composer.press('Enter');
  await expect(async () => {
    if (await agent.permission.isVisible()) await agent.button(/^Allow/).click({ timeout: 2000 });
    await expect(agent.timeline).toContainText('Done in', { timeout: 100 });
  }).toPass({ intervals: [100], timeout: 90_000 });
  await expect(agent.region('Changes')).toContainText('changed');
});
