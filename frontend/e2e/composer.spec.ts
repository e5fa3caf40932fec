import { call, expect } from './fixtures';
import { test } from './support/agent';

const cart =
  'package shop\n\nfunc Total(sum float64) int {\n\tcents := sum * 100\n\t// A cent off.\n\treturn int(cents)\n}\n';

test.use({
  files: {
    'cart.go': cart,
    'docs/my notes.md': 'Round half up.\n',
    'tax.go': 'package shop\n',
    '.env': 'A=1\n',
  },
});

test('mentions are completed, priced, sent and opened; drafts and history are kept', async ({
  app,
  agent,
  model,
  page,
}) => {
  await model.script({ text: 'It truncates.' });
  await app.start();
  const chips = page.getByRole('list', { name: 'Mentions' }).getByRole('listitem');
  const options = page.getByRole('listbox', { name: 'Things to mention' }).getByRole('option');

  await page.getByRole('treeitem', { name: 'cart.go' }).dblclick();
  await page.getByRole('textbox', { name: 'cart.go' }).press('Shift+ArrowDown');
  await agent.composer.pressSequentially('Why? @');
  await expect(options.first()).toHaveText(/Selection\s+cart.go:1\s+\d+ tokens/);
  await expect(options.nth(1)).toHaveText(/cart.go\s+\d+ tokens/);
  await app.expectAccessible();
  await agent.composer.press('Enter');
  await expect(chips).toHaveText([/cart.go:1\s+\d+ tokens/]);
  await agent.composer.pressSequentially('@mynot');
  await agent.composer.press('Tab');
  await expect(agent.composer).toHaveValue(/\] @"docs\/my notes.md" $/);
  await agent.composer.pressSequentially('@.env me@example.com');
  await expect(chips).toHaveCount(3);
  await expect(page.getByText('.env may hold secrets')).toBeVisible();
  await app.expectAccessible();
  await page.getByRole('button', { name: 'Remove .env' }).click();
  const message = await agent.composer.inputValue();

  await app.expectRemembered('agent.draft', 'md\\" me@example.com');
  await app.restart();
  await expect(chips).toHaveCount(2);
  await agent.composer.dispatchEvent('keydown', { key: 'Enter', isComposing: true });
  await expect(agent.composer).toHaveValue(message);
  await agent.composer.press('Enter');
  await agent.expectShown('It truncates.');
  const sent = (await model.requests())[0]?.messages.at(-1)?.text;
  expect(sent).toContain('name="cart.go:1">\n1\tpackage shop\n</');
  expect(sent).not.toContain('A=1');
  await agent.expectShown('Why? @cart.go:1 @"docs');
  await agent.button('my notes.md').click();
  await expect(page.getByRole('dialog')).toContainText('Round half up.');
  await page.keyboard.press('Escape');

  await agent.composer.fill('For the first');
  await agent.composer.press('ArrowUp');
  await expect(agent.composer).toHaveValue('For the first');
  await app.menu('Agent', 'New Session');
  await expect(agent.composer).toHaveValue('');
  await agent.composer.press('ArrowUp');
  await expect(agent.composer).toHaveValue(message);
  await agent.composer.press('ArrowDown');
  await expect(agent.composer).toHaveValue('');
  await agent.composer.pressSequentially('/resu');
  await agent.composer.press('Tab');
  await agent.composer.pressSequentially('Why');
  await agent.composer.press('Enter');
  await expect(agent.composer).toHaveValue('For the first');
});

test('a rewrite is shown in place, refined, stopped, merged with edits and undone', async ({
  app,
  agent,
  model,
  page,
  project,
}) => {
  const lines = (last: string) =>
    `<replacement>\ncents := sum * 100\n// A cent off.\n${last}\n</replacement>`;
  await model.script(
    { status: 400, body: '{"error":{"message":"No such tariff"}}' },
    { text: '<replacement>\ncents :=', finish: 'length' },
    { text: lines('return int(cents + 0.5)') },
    { text: '<replacement>\nnever mind this one', hold: true },
    { text: lines('return round(cents)') },
    { text: '<replacement>\nrejected\n</replacement>' },
    { text: '<replacement>\nunwanted, and never ended', hold: true },
  );
  await app.start();
  const editor = page.getByRole('textbox', { name: 'cart.go' });
  const card = page.getByRole('group', { name: 'Rewrite', exact: true });
  const prompt = card.getByRole('textbox');
  const added = editor.getByRole('insertion');
  const press = async (...keys: string[]) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  const ask = async (text: string) => {
    await expect(prompt).toBeFocused();
    await prompt.fill(text);
    await press('Enter');
  };

  await page.getByRole('treeitem', { name: 'cart.go' }).dblclick();
  await editor.focus();
  await press(
    'ArrowDown',
    'ArrowDown',
    'ArrowDown',
    'Shift+ArrowDown',
    'Shift+ArrowDown',
    'Shift+ArrowDown',
    'Control+KeyK',
    'x',
  );
  await expect(prompt).toHaveValue('x');
  // Rejecting gives the selection back.
  await press('Escape', 'Control+KeyK');
  await ask('Round it');
  await expect(card).toContainText('No such tariff');
  await prompt.dispatchEvent('keydown', { key: 'Escape', code: 'Escape', keyCode: 229 });
  await press('Enter');
  await expect(card).toContainText('cut off');
  await expect(added).toHaveCount(0);
  await press('Enter');
  await expect(added).toHaveText(['\treturn int(cents + 0.5)']);
  await app.expectAccessible();
  await ask('Use round');
  await expect(added).toContainText(['never mind']);
  await press('Escape');
  await expect(added).toHaveText(['\treturn int(cents + 0.5)']);
  await press('Enter');
  await expect(added).toHaveText(['\treturn round(cents)']);
  await card.getByRole('button', { name: 'Show the request' }).click();
  await expect(page.getByRole('dialog')).toContainText(/Round it.*cents \+ 0.5.*Use round/);
  await press('Escape');
  await agent.button('Rewrite cart.go:4: Use round').last().click();
  await agent.expectShown(/return round\(cents\).*The request, as sent/s);

  await editor.getByText('// A cent off.').click();
  await press('End', 'ArrowDown', 'End', ';');
  await expect(card).toContainText('You have changed the same lines');
  await press('Backspace', 'ArrowUp', 'End', '!', 'Control+Enter', 'Control+KeyS');
  const edited = cart.replace('off.', 'off.!');
  await expect.poll(() => project.read('cart.go')).toBe(edited.replace('int(cents)', 'round(cents)'));
  await press('Control+KeyZ', 'Control+KeyS');
  await expect.poll(() => project.read('cart.go')).toBe(edited);
  await press('Control+KeyK');
  await ask('Once more');
  await expect(card.getByRole('button', { name: 'Reject' })).toBeVisible();
  await press('Escape');
  await expect(card).toBeHidden();
  await expect(editor).not.toContainText('rejected');
  await expect(editor).toBeFocused();

  await press('Control+KeyK');
  await ask('Too late');
  await expect(added).toContainText(['unwanted']);
  await page.getByRole('tab', { name: 'cart.go' }).click({ button: 'middle' });
  await expect(agent.timeline.getByRole('article').filter({ hasText: 'Too late' })).toContainText(
    'Not finished',
  );
});

test('the editor follows the agent in one tab, unless the user is in it', async ({
  app,
  agent,
  model,
  page,
}) => {
  await model.script(
    { calls: [call('file_read', { path: 'tax.go' })] },
    { calls: [call('file_read', { path: 'cart.go' })] },
    { calls: [call('file_patch', { path: 'cart.go', search: 'int(cents)', replace: 'round(cents)' })] },
    { text: 'One more.', hold: true, calls: [call('file_read', { path: 'docs/my notes.md' })] },
    { text: 'All read.' },
  );
  await app.start({ set: { 'permission.mode': 'edits' } });
  const editor = page.getByRole('textbox', { name: 'cart.go' });
  const openTabs = page.getByRole('main').getByRole('tab');
  await page.getByRole('menuitem', { name: 'Agent', exact: true }).click();
  await page.getByRole('menuitemcheckbox', { name: 'Follow the Agent' }).click();
  await agent.send('Read them');
  await agent.expectShown('One more.');
  await expect(editor.locator('.cm-activeLine')).toHaveText('return round(cents)');
  await expect(openTabs).toHaveText([/cart.go/]);
  await expect(agent.composer).toBeFocused();
  await editor.focus();
  await model.release();
  await agent.expectShown('All read.');
  await expect(openTabs).toHaveText([/cart.go/]);
  await expect(editor).toBeFocused();
});
