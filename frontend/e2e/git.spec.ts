import { execFileSync } from 'node:child_process';
import { chmodSync } from 'node:fs';
import type { Page } from '@playwright/test';
import { call, expect, type App, type Folder } from './fixtures';
import { test } from './support/agent';
import { workbench } from './support/workbench';

const lines = 'one\r\ntwo\r\nthree\r\nfour\r\n';

test.use({
  files: {
    'README.md': '# Shop\n',
    'src/cart.go': 'package cart\n',
    'old.txt': 'old\n',
    'wide.txt': Buffer.from(`\uFEFF${lines}`, 'utf16le'),
    'marked.txt': `\uFEFF${lines}`,
  },
});

/** Makes the project a repository with one commit, and returns the user's terminal. */
function repository(project: Folder) {
  const env = { PATH: process.env.PATH, GIT_CONFIG_NOSYSTEM: '1' };
  const git = (...args: string[]) =>
    execFileSync('git', args, { cwd: project.dir, env, encoding: 'utf8', stdio: 'pipe' }).trim();
  git('init', '--initial-branch', 'main');
  git('config', 'user.name', 'Ada');
  git('config', 'user.email', 'ada@example.com');
  git('add', '-A');
  git('commit', '-m', 'shop: begin');
  return git;
}

async function openChanges(app: App, page: Page) {
  await app.start();
  await page.keyboard.press('Control+Shift+g');
  const view = page.getByRole('complementary', { name: 'Side bar' }).getByRole('region', { name: 'Changes' });
  return {
    view,
    message: view.getByRole('textbox', { name: 'Commit message' }),
    row: (name: string) => view.getByRole('treeitem', { name, exact: true }),
    button: (name: string) => view.getByRole('button', { name, exact: true }),
  };
}

test('stage, look, draft and commit', async ({ app, page, project, model }) => {
  const git = repository(project);
  project.write('src/cart.go', 'package cart\n\nfunc Round() {}\n');
  project.write('<b>new.txt', 'new\n');
  project.remove('old.txt');
  project.write('.git/hooks/pre-commit', '#!/bin/sh\ntest -e .git/ok || { echo "lint: <i>no"; exit 1; }\n');
  chmodSync(project.path('.git/hooks/pre-commit'), 0o755);
  await model.script({ text: 'never', hold: true }, { text: 'cart: round totals' });
  const { view, message, row, button } = await openChanges(app, page);
  await app.call('Safety/SetTrust', '', true);

  await row('cart.go, src, modified').click();
  await expect(page.getByRole('tabpanel')).toContainText('func Round() {}');
  await button('Stage all').click();
  await page.getByRole('button', { name: 'Show what is staged' }).click();
  await expect(page.getByRole('tabpanel')).toContainText('func Round() {}');
  await row('<b>new.txt, added, staged').click();
  await page.keyboard.press('Space');
  await expect(row('<b>new.txt, untracked')).toBeVisible();
  await app.expectAccessible();

  await button('Draft message').click();
  await expect.poll(async () => (await model.requests()).length).toBe(1);
  await button('Stop').click();
  await expect(message).toBeEditable();
  await message.fill('wip');
  await button('Draft message').click();
  await workbench(page).button('Replace').click();
  await expect(message).toHaveValue('cart: round totals');

  await message.press('Control+Enter');
  await expect(view.getByRole('region', { name: 'Git’s output' })).toHaveText('lint: <i>no');
  await expect(message).toHaveValue('cart: round totals');
  await app.expectAccessible();

  project.write('.git/ok', '');
  await button('Commit').click();
  await expect(view).toContainText('Committed as');
  await expect(message).toHaveValue('');
  expect(git('show', '--format=%s', '--name-status')).toBe(
    'cart: round totals\n\nD\told.txt\nM\tsrc/cart.go',
  );

  git('add', '-A');
  await expect(row('<b>new.txt, added, staged')).toBeVisible();
  await app.call('Safety/SetTrust', '', false);
  await message.fill('Add a note');
  await message.press('Control+Enter');
  await expect(view).toContainText('Skipped, since this folder is not trusted: the pre-commit hook.');
  await expect(view).toContainText('No changes');
});

test('the branch changes only when nothing would be lost', async ({ app, page, project, model, agent }) => {
  const git = repository(project);
  git('switch', '-c', 'topic', '--track', 'main');
  project.write('README.md', '# Topic\n');
  git('commit', '-am', 'Retitle');
  await model.script({ text: 'Done.', hold: true });
  const ui = workbench(page);
  const dialog = ui.dialog('Switch branch');
  const choose = async (name: string) => {
    await ui.statusBar.getByRole('button', { name: /^Switch branch/ }).click();
    await expect(dialog.getByRole('option').first()).toBeVisible();
    await page.keyboard.type(name);
    await page.keyboard.press('Enter');
  };
  await app.start();
  await expect(
    ui.statusBar.getByRole('button', { name: 'on topic, 1 ahead of and 0 behind main' }),
  ).toBeVisible();

  await agent.send('Work.');
  await expect.poll(async () => (await model.requests()).length).toBe(1);
  await choose('mai');
  await expect(dialog).toContainText('The agent is working in this folder.');
  await app.expectAccessible();
  await dialog.getByRole('button', { name: 'Cancel' }).click();
  await model.release();
  await agent.expectShown('Done.');

  await ui.open('README.md');
  await page.keyboard.type('x');
  await choose('mai');
  await expect(dialog).toContainText('Some files have unsaved edits.');
  await page.keyboard.press('Escape');
  await ui.text('README.md').press('Control+z');

  await choose('mai');
  await expect(ui.text('README.md')).toHaveText('# Shop');
  await expect(dialog).toBeHidden();
  await choose('fix/rounding');
  await expect(page).toHaveTitle('shop — fix/rounding');
  git('switch', '--detach');
  await expect(ui.statusBar.getByRole('button', { name: /detached at/ })).toBeVisible();
});

test('the tree and the gutter show what differs', async ({ app, page, project, model, agent }) => {
  const git = repository(project);
  project.write('src/new.go', '');
  await model.script({ calls: [call('shell', { command: 'echo more >> src/cart.go' })] }, { text: 'Done.' });
  const ui = workbench(page);
  const marks = (kind: string) => page.locator(`.cm-git-${kind}`);
  await app.start({ set: { 'permission.mode': 'auto' } });
  await expect(ui.entry('src')).toHaveAccessibleDescription(/holds uncommitted changes/);
  await agent.send('Add more.');
  await ui.entry('src').click();
  await expect(ui.entry('new.go')).toHaveAccessibleDescription(/untracked/);
  await expect(ui.entry('cart.go')).toHaveAccessibleDescription(/modified/);

  for (const name of ['wide.txt', 'marked.txt']) {
    await ui.open(name);
    await page.keyboard.type('zero\n');
    await expect(marks('added')).toHaveCount(1);
    await expect(marks('modified')).toHaveCount(0);
    for (const key of ['ArrowDown', 'x', 'ArrowDown', 'ArrowDown', 'Control+Shift+k'])
      await page.keyboard.press(key);
    await expect(marks('deleted')).toHaveCount(1);
    await expect(marks('modified')).toHaveCount(1);
    await page.keyboard.press('Control+s');
    await expect(ui.entry(name)).toHaveAccessibleDescription(/modified/);
    await app.expectAccessible();
    git('add', name);
    await expect(page.locator('[class*=cm-git-]')).toHaveCount(0);
  }
  await page.keyboard.press('Control+Shift+g');
  await expect(page.getByRole('textbox', { name: 'Commit message' })).toBeFocused();
});

test('from no repository to a resolved conflict', async ({ app, page, project }) => {
  const { view, message, row, button } = await openChanges(app, page);
  await expect(view).toContainText('No git repository');
  const git = repository(project);
  for (const [branch, title] of [
    ['-ctopic', 'Theirs'],
    ['main', 'Ours'],
  ] as const) {
    git('switch', branch);
    project.write('README.md', `# ${title}\n`);
    git('commit', '-am', title);
  }
  expect(() => git('merge', 'topic')).toThrow();
  await expect(row('README.md, in conflict')).toBeVisible();
  await app.expectAccessible();
  await message.fill('Merge topic');
  await message.press('Control+Enter');
  await expect(view).toContainText('Resolve the conflicts first.');

  await button('Mark as resolved README.md').click();
  await workbench(page).dialog('README.md still has conflict markers').getByText('Cancel').click();
  project.write('README.md', '# Both\n');
  await button('Mark as resolved README.md').click();
  await button('Commit').click();
  await expect(view).toContainText('No changes');
  expect(git('log', '-1', '--format=%p').split(' ')).toHaveLength(2);
});
