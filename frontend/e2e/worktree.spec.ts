import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { call, expect, type Reply } from './fixtures';
import { test } from './support/agent';

test.use({ files: { 'tax.js': 'export const rate = 19;\n' } });

const running = (when: string, command: string): Reply => ({ when, calls: [call('shell', { command })] });

test('workers’ conflicts are settled, and a second session works apart and merges back', async ({
  app,
  page,
  project,
  model,
  agent,
}) => {
  execFileSync('git', ['init'], { cwd: project.dir, stdio: 'pipe' });
  await model.script(
    {
      when: 'Split it',
      calls: ['Raise the rate', 'Add a note'].map((prompt) =>
        call('spawn_agent', { agent: 'worker', prompt }),
      ),
    },
    running('Raise the rate', "echo 'export const rate = 20;' > tax.js"),
    { when: 'Raise the rate', text: 'Raised.', hold: true },
    running('Add a note', 'echo note > note.md'),
    { when: 'Add a note', text: 'Noted.' },
    { when: 'Split it', text: 'One file conflicts.' },
    running('Write the docs', 'echo docs > docs.md'),
    { when: 'Write the docs', text: 'Written.' },
  );
  await app.start({
    set: { 'permission.mode': 'auto', 'sandbox.mode': 'off', 'worktree.setup': 'echo furnished' },
  });
  await agent.send('Split it');
  await expect.poll(async () => (await model.requests()).length).toBe(5);
  await agent.button('Set up a worktree for “Add a note”').click();
  await expect(agent.timeline.getByRole('group', { name: 'Output' }).first()).toHaveText('furnished');

  const bar = agent.region('Worktree');
  await app.menu('Agent', 'New Session');
  await expect(bar).toContainText('“Split it” is working in this folder too.');
  await agent.composer.fill('Write the docs');
  await bar.getByRole('button', { name: 'Use a worktree' }).click();
  await expect(bar).toContainText('Working in a worktree');
  await agent.composer.press('Enter');
  await agent.expectShown('Written.');
  expect(existsSync(project.path('docs.md'))).toBe(false);
  await agent.region('Changes').getByRole('button', { name: 'Review' }).click();
  await page.getByRole('main').getByRole('button', { name: 'Open docs.md' }).click();
  await expect(page.getByRole('main').getByRole('textbox')).toContainText('docs');
  await expect(page.getByRole('tab', { name: /docs.md/ })).toContainText('In a worktree');
  await bar.getByRole('button', { name: 'Merge back' }).click();
  await agent.expectShown('From here on, the session works in your folder.');
  await bar.getByRole('button', { name: 'Stay in this folder' }).click();
  await expect(bar).toHaveCount(0);
  await expect(page.getByRole('tab', { name: /docs.md/ })).toHaveCount(0);
  expect(project.read('docs.md')).toBe('docs\n');

  project.write('tax.js', 'export const rate = 21;\n');
  await model.release();
  await agent.send('/resume Split');
  await agent.expectShown('One file conflicts.');
  const card = agent.region('Not merged: Raise the rate');
  await expect(card).toContainText(/Theirs.*rate = 20.*Mine.*rate = 21/s);
  await app.expectAccessible();
  await bar.getByRole('button', { name: 'Show' }).click();
  await expect(page.getByRole('dialog')).toContainText('Both sides changed the same lines.');
  await page.keyboard.press('Escape');
  await card.getByRole('button', { name: 'Write with markers' }).click();
  await agent.expectShown('Both sides of tax.js are in the file');
  expect(project.read('tax.js')).toMatch(/<<<<<<< project\n.*21;\n=======\n.*20;\n>>>>>>> worktree/);
  await expect(card.or(bar)).toHaveCount(0);
});
