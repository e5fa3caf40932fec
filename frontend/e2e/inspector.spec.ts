import { call, expect } from './fixtures';
import { test } from './support/inspector';

const cart = 'export function total(sum) {\n  return Math.floor(sum * 100);\n}\n'.repeat(12);
const read = call('file_read', { path: 'cart.js' });
const note = (content: string) => call('update_notebook', { content });
const result = /^Read cart\.js/;

test.use({ files: { 'cart.js': cart, 'src/tax.js': 'export const rate = 0.2;\n' } });

test('each step shows as an outline, as changes and as it was sent', async ({
  app,
  agent,
  inspector,
  model,
  page,
}) => {
  await model.script(
    { calls: [read, note('Floors.')] },
    { calls: [note('Should round.')] },
    { text: 'It floors.' },
  );
  await app.start({ set: { 'llm.contextWindow': '200000', 'context.tail': 'replace' } });
  await agent.send('What does it do?');
  await agent.expectShown('Done in');
  await expect(inspector.meter).toContainText(/of 200k\s+\(reported\)/);
  await expect(inspector.meter).toHaveAttribute('title', /200,000 tokens is from your settings/);
  await inspector.meter.click();

  await expect(inspector.tab).toContainText(/Step 3 of 3.*tokens \(reported\).*[1-9]\d% cached/s);
  await inspector.block(result).getByRole('button', { name: result }).click();
  const sent = (await model.requests())[2].messages.find(({ role }) => role === 'tool');
  expect(await inspector.block(/^Text of Read/).textContent()).toBe(sent?.text);
  await app.expectAccessible();

  await inspector.show('Changes since step 2');
  await inspector.button(/^Changed notebook/i).click();
  await expect(inspector.block(/^Diff of/)).toContainText(/−\s*Floors\..*\+\s*Should round\./s);
  await expect(inspector.button(/^Added/).first()).toBeVisible();
  await app.expectAccessible();

  await inspector.scrubber.press('ArrowLeft');
  await expect(inspector.scrubber).toHaveAttribute('aria-valuenow', '2');
  await inspector.scrubber.hover({ position: { x: 76, y: 40 } });
  await page.mouse.down();
  await page.mouse.move(0, 0);
  await page.mouse.up();
  await model.script({ text: 'Yes.' }, { text: 'Quite.' });
  await agent.send('Sure?');
  await expect(inspector.tab).toContainText('Step 1 of 4');
  await inspector.show('Raw');
  await expect(inspector.tab).toContainText('The body of step 1');
  await page.context().grantPermissions(['clipboard-read']);
  await inspector.button('Copy as sent').click();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe((await model.requests())[0].raw);

  await inspector.scrubber.press('End');
  await agent.expectState('Idle');
  await agent.send('Really?');
  await expect(inspector.tab).toContainText('Step 5 of 5');
});

test('blocks and timeline entries lead to each other', async ({ app, agent, inspector, model, page }) => {
  await model.script(
    { calls: [read] },
    { calls: [call('dir_open', { path: 'src' }), note('Floors.')] },
    { text: 'It floors.' },
  );
  await app.start();
  await agent.send('What does it do?');
  await agent.expectShown('Done in');
  await page.keyboard.press('ControlOrMeta+Shift+X');
  const side = agent.region('Agent Context');
  await expect(side).toContainText(/Prefix.*History.*Tail.*Floors\./s);
  await expect(side.getByRole('list', { name: 'Open directories' })).toContainText('src');
  await side.getByRole('button', { name: 'cart.js' }).click();
  await expect(page.getByRole('tab', { name: 'cart.js' })).toBeVisible();
  await app.expectAccessible();
  await side.getByRole('button', { name: 'Open the inspector' }).click();

  await inspector.act(result, 'Show in the timeline');
  const entry = agent.timeline.locator('[aria-current]');
  await expect(entry).toContainText('Math.floor(sum * 100)');
  await entry.getByRole('button', { name: 'Show in the context' }).click();
  await expect(inspector.tab).toContainText('Step 2 of 3');
  await expect(inspector.tab.locator('[aria-current]')).toContainText('Math.floor(sum * 100)');

  await agent.timeline.getByText('It floors.').hover();
  await agent.button('Show in the context').last().click();
  await expect(inspector.tab).toContainText('not sent yet');
  await expect(inspector.tab.locator('[aria-current]')).toContainText('It floors.');
});

test('edits show in the preview, reach the next request and leave the past alone', async ({
  app,
  agent,
  inspector,
  model,
  page,
}) => {
  await model.script({ calls: [read] }, { text: 'It floors.' }, { text: 'Noted.' });
  await app.start();
  await agent.send('What does it do?');
  await agent.expectShown('Done in');
  await page.keyboard.press('ControlOrMeta+Shift+Y');

  await inspector.act('You', /^Pin/);
  await expect(inspector.block('You')).toContainText('pinned');
  await inspector.act('You', /^Release/);
  await expect(inspector.block('You')).not.toContainText('pinned');
  await inspector.act(result, /^Drop/);
  await inspector.button(result).click();
  await expect(inspector.block(result)).toContainText(/dropped.*Math\.floor/s);
  await inspector.button('Edit the notebook').first().click();
  await inspector.rewrite('Mind the cents.');
  await inspector.button(/^Prefix/).click();
  await inspector.act(/^role/i, 'Replace for this session');
  await app.expectAccessible();
  await inspector.rewrite('You are a careful cashier.');
  await agent.expectShown(
    /You pinned.*You released.*You dropped.*You edited the notebook.*You replaced the role module/s,
  );
  await inspector.button(/^Prefix/).click();

  await inspector.button('Preview the edits').click();
  await agent.composer.fill('And the tax?');
  await expect(inspector.button('You And the tax?')).toBeVisible();
  await expect(inspector.block(result)).not.toContainText('Math.floor');
  await app.expectAccessible();
  await agent.composer.press('Enter');
  await agent.expectShown('Noted.');
  const { raw } = (await model.requests())[2];
  expect(raw).toMatch(/careful cashier.*Mind the cents/s);
  expect(raw).not.toContain('Math.floor');

  await inspector.button('Follow the latest step').click();
  await expect(inspector.tab).toContainText('missed the cache');
  await inspector.button(/^Prefix/).click();
  await inspector.act(/^role/i, 'Reset the module');
  await agent.expectShown('You reset the role module.');
  await inspector.button('Next request').click();
  await inspector.button(/^role/i).click();
  await expect(inspector.block(/^Text of role/i)).not.toContainText('careful cashier');
});

test('an edit that is refused keeps what was typed', async ({ app, page }) => {
  const long = 'A long note. '.repeat(20_000);
  await app.start();
  await expect(page.getByText('What shall we do')).toBeVisible();
  await app.menu('Agent', 'Edit the Notebook…');
  const dialog = page.getByRole('dialog');
  await dialog.getByRole('textbox').fill(long);
  await page.keyboard.press('ControlOrMeta+Enter');
  await expect(dialog.getByRole('alert')).toContainText('Not saved.');
  await page.keyboard.press('Escape');
  await expect(dialog).toContainText('Save or discard');
  expect(await dialog.getByRole('textbox').inputValue()).toBe(long);
  await dialog.getByRole('button', { name: 'Discard' }).click();
  await expect(dialog).toBeHidden();
  await app.menu('Agent', 'Preview the Next Request');
  await expect(page.getByRole('tab', { name: 'Context' })).toBeVisible();
});
