import { execFileSync } from 'node:child_process';
import { call, expect } from './fixtures';
import { test } from './support/agent';

const shell = (command: string) => ({ calls: [call('shell', { command })] });

test.use({ files: { '.gitignore': 'cache/\n', 'cache/only.txt': 'the only copy\n' } });

test('a change of uncertain origin is marked, and undone only on confirmation', async ({
  app,
  agent,
  model,
  page,
  project,
}) => {
  await model.script(shell('mv cache/only.txt . && echo made > made.txt'), { text: 'Moved.' });
  await app.start({ set: { 'permission.mode': 'auto' } });
  await agent.send('Move it.');
  await agent.expectShown(/Changed 2 files\s*Uncertain.*No checkpoint holds cache\S* \(ignored\).*Moved\./s);

  await page.getByRole('button', { name: 'Review', exact: true }).click();
  const dialog = page.getByRole('dialog');
  await page.getByRole('button', { name: 'Undo all' }).click();
  await expect(dialog).toContainText('This leaves out 1 file of uncertain origin.');
  await dialog.getByRole('button', { name: 'Undo all' }).click();
  await expect(agent.region('made.txt')).toBeHidden();
  await page.getByRole('button', { name: 'Undo only.txt' }).click();
  await app.expectAccessible();
  expect(project.read('only.txt')).toBe('the only copy\n');
  await dialog.getByRole('button', { name: 'Undo' }).click();
  await expect.poll(() => project.read('only.txt')).toBeNull();
  await expect(agent.button('Redo')).toHaveCount(2);
  await agent.button('Redo').last().click();
  await expect.poll(() => project.read('only.txt')).toBe('the only copy\n');
});

test('a deferred tool shows as itself, and a refusal gives its rule', async ({
  app,
  agent,
  model,
  project,
}) => {
  execFileSync('git', ['init', '-q', project.dir]);
  await model.script(
    { calls: [call('search_tools', { query: 'git_status' })] },
    { calls: [call('call_tool', { name: 'git_status', arguments: '{}' })] },
    shell('rm .gitignore'),
    { text: 'Refused.' },
  );
  await app.start({ set: { 'permission.deny': '["shell(rm)"]' } });
  await agent.send('Look.');
  await agent.expectShown(/Looked up git_status.*Denied.*shell\(rm\).*Refused\./s);
  await agent.button(/^Read git.s status/).click();
  await agent.expectShown(/The model called git_status\s*through call_tool/);
});

test('a command that the sandbox blocked can be asked for outside it', async ({
  app,
  agent,
  model,
  project,
}) => {
  const command = 'touch .git/hooks/pre-commit';
  execFileSync('git', ['init', '-q', project.dir]);
  await app.start({ set: { 'permission.mode': 'auto' } });
  const { name } = await app.call('Safety/Sandbox', '');
  test.skip(!/bubblewrap|seatbelt/i.test(name), 'No sandbox here protects a part of the project.');
  await model.script(shell('sh hook.sh'), { text: 'It failed.' });
  project.write('hook.sh', command);
  await agent.send('Add a hook.');
  await agent.expectShown(/The sandbox seems to have blocked this\..*Done in/s);
  await app.expectAccessible();

  await model.script({ calls: [call('shell', { command: 'sh hook.sh', outside_sandbox: true })] });
  await agent.button('Run outside the sandbox…').click();
  await expect(agent.permission).toContainText('sh hook.sh');
  expect((await model.requests()).at(-1)?.messages.at(-1)?.text).toContain(
    'outside_sandbox set:\n\nsh hook.sh',
  );
  expect(project.read('.git/hooks/pre-commit')).toBeNull();
});

test('an amended edit shows what was applied', async ({ app, agent, model }) => {
  await model.script(
    { calls: [call('file_write', { path: 'a.txt', content: 'proposed\n' })] },
    { text: 'Written.' },
  );
  await app.start();
  await agent.send('Write it.');
  await expect(agent.permission).toContainText('proposed');
  const [{ id }] = await app.call('Agent/Sessions');
  const { events } = await app.call('Agent/Load', id, 0);
  const { callId } = events.at(-1).data;
  await app.call('Safety/Allow', id, { callId, text: 'amended\n' });
  await agent.expectShown(/You amended this edit\..*Written\./s);
  await expect(agent.timeline.getByRole('group', { name: 'Diff of a.txt' })).toHaveText(
    /^\s*1\s*\+\s*amended\s*$/,
  );
});
