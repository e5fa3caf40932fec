import { call, expect } from './fixtures';
import { test } from './support/agent';

const cart = 'const tax = 1;\nconst fee = 2;\nconst tip = 3;\n';
const read = { calls: [call('file_read', { path: 'cart.js' })] };
const edit = (search: string, replace: string) => ({
  calls: [call('file_patch', { path: 'cart.js', search, replace })],
});
const unattended = { set: { 'permission.mode': 'auto' } };

test.use({ files: { 'cart.js': cart, 'notes.txt': 'mine\n' } });

test('files and conversation go back after a preview, and come again', async ({
  app,
  agent,
  model,
  page,
  project,
}) => {
  await model.script(
    { text: 'Hello.' },
    read,
    edit('= 1', '= 10'),
    { calls: [call('shell', { command: 'rm notes.txt' })] },
    { text: 'Tidied.' },
  );
  await app.start(unattended);
  await agent.send('Hi.');
  await agent.expectShown('Done in');
  await agent.send('Tidy up.');
  await agent.expectShown(/Tidied\..*Done in/s);

  await agent.timeline.getByText('Tidy up.').hover();
  await agent.button('Rewind to before step 2…').first().click();
  const dialog = page.getByRole('dialog');
  await expect(dialog).toContainText('2 files go back.');
  await expect(dialog).toContainText('4 steps leave the conversation');
  await expect(dialog.getByRole('group', { name: 'Diff of notes.txt' })).toContainText('mine');
  expect(project.read('notes.txt')).toBeNull();
  await app.expectAccessible();
  await dialog.getByRole('button', { name: 'Rewind', exact: true }).click();
  await expect(agent.composer).toHaveValue('Tidy up.');
  await expect(agent.composer).toBeFocused();
  expect([project.read('cart.js'), project.read('notes.txt')]).toEqual([cart, 'mine\n']);
  await expect(agent.timeline).not.toContainText('Tidied.');
  await expect(agent.region('Changes')).toBeHidden();
  await agent.button('2 messages and 3 calls rewound').click();
  await agent.expectShown('Tidied.');
  await app.expectAccessible();

  await agent.button('Undo').click();
  await expect(dialog).toContainText('2 files go back.');
  await page.keyboard.press('Shift+Tab');
  await expect(dialog.getByRole('button', { name: 'Undo the rewind' })).toBeFocused();
  await page.keyboard.press('Enter');
  await agent.expectShown(/Tidied\..*An earlier rewind.*Undid a rewind/s);
  await expect(agent.composer).toHaveValue('');
  expect(project.read('notes.txt')).toBeNull();
  await expect(agent.region('Changes')).toContainText('2 files changed');
});

test('a run is stopped first, and a conflict goes back only if confirmed', async ({
  app,
  agent,
  model,
  page,
  project,
}) => {
  await model.script(read, edit('= 1', '= 10'), { text: 'Thinking', hold: true });
  await app.start(unattended);
  await agent.send('Raise the tax.');
  await agent.expectShown('Thinking');
  project.write('cart.js', cart.replace('= 1', '= 11'));

  await app.menu('Review', 'Rewind…');
  const dialog = page.getByRole('dialog');
  const confirm = dialog.getByRole('button', { name: 'Rewind', exact: true });
  await expect(confirm).toBeDisabled();
  await dialog.getByRole('button', { name: 'Stop the agent' }).click();
  await dialog.getByRole('combobox').click();
  await page.getByRole('option', { name: 'Step 2 · Edited cart.js' }).click();
  await dialog.getByRole('radio', { name: 'Files only' }).check();
  await expect(dialog).toContainText('The conversation stays');
  await expect(dialog).toContainText('1 file is left alone.');
  await expect(confirm).toBeDisabled();
  await dialog.getByRole('radio', { name: 'Files and conversation' }).check();
  await expect(dialog).toContainText('2 steps leave');
  await dialog.getByRole('checkbox', { name: 'Restore cart.js all the same' }).check();
  await confirm.click();
  await agent.expectShown('Rewound files and conversation to before step 2');
  expect(project.read('cart.js')).toBe(cart);

  await model.script({ text: 'Afresh.' });
  await agent.button('Continue').click();
  await agent.expectShown('Afresh.');
  expect((await model.requests()).at(-1)?.raw).not.toContain('Thinking');
});

test('blame leads from a line to its step and its context, in another session', async ({
  app,
  agent,
  model,
  page,
}) => {
  await model.script(read, edit('= 2', '= 20'), { text: 'Raised.' });
  await app.start(unattended);
  await agent.send('Raise the fee.');
  await agent.expectShown('Done in');
  await agent.button('cart.js').last().click();
  await page.getByRole('button', { name: 'New session' }).click();
  await expect(agent.timeline).toBeHidden();

  const editor = page.getByRole('textbox', { name: 'cart.js' });
  const card = page.getByRole('dialog', { name: /^Who wrote line/ });
  await editor.getByText('tax').click();
  await page.keyboard.press('ControlOrMeta+Alt+A');
  await expect(card).toContainText('No session of this project wrote line 1');
  await page.keyboard.press('Escape');
  await expect(editor).toBeFocused();
  await page.keyboard.press('Home');
  await page.keyboard.type('// mine');
  await page.keyboard.press('ControlOrMeta+Alt+A');
  await expect(card).toContainText('haven’t saved it yet');
  await page.keyboard.press('Escape');
  await page.keyboard.press('Enter');

  await editor.getByText('fee').click({ button: 'right' });
  await page.getByRole('menuitem', { name: 'Who Wrote This Line?' }).click();
  await expect(card).toHaveAccessibleName('Who wrote line 3');
  await expect(card).toContainText(/Step 2.*scripted.*Raise the fee\./s);
  await app.expectAccessible();
  await card.getByRole('button', { name: 'Show the step' }).click();
  await expect(agent.timeline.locator('[aria-current]')).toContainText('const fee = 20;');

  await app.menu('Review', 'Blame Gutter');
  await page.locator('.cm-blame').getByText('Step 2').click();
  await card.getByRole('button', { name: 'Show its context' }).click();
  await expect(agent.region('Context inspector')).toContainText('Step 2');
});
