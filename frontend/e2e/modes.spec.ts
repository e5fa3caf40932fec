import { execFileSync } from 'node:child_process';
import { call, expect, type Reply } from './fixtures';
import { test } from './support/agent';

const todos = (...items: object[]) => ({ calls: [call('todo_write', { items })] });
const attempt = (content: string, approved: boolean): Reply[] => [
  {
    calls: [
      call('file_write', { path: 'tax.js', content }),
      call('step_submit', { files: ['tax.js'], message: 'Add the tax rate' }),
    ],
  },
  { text: 'Handed in.' },
  {
    calls: [
      call('review_submit', {
        approved,
        summary: 'I read the diff.',
        findings: approved ? [] : ['The rate is not 25.'],
      }),
    ],
  },
  { text: 'Reviewed.' },
];

test('the task list is kept together, and the modes lead from a plan to a commit', async ({
  app,
  agent,
  model,
  page,
  project,
}) => {
  const env = { PATH: process.env.PATH, GIT_CONFIG_NOSYSTEM: '1' };
  const git = (...args: string[]) =>
    execFileSync('git', args, { cwd: project.dir, env, encoding: 'utf8', stdio: 'pipe' }).trim();
  git('init', '--initial-branch', 'main');
  git('config', 'user.name', 'Ada');
  git('config', 'user.email', 'ada@example.com');
  git('add', '-A');
  git('commit', '-m', 'Begin');
  await model.script(
    todos(
      { id: 'rate', text: 'Look up the rate', status: 'in_progress' },
      { id: 'plan', text: 'Plan the work', dependsOn: ['rate'] },
    ),
    { text: 'Listed.' },
    {
      calls: [
        call('task_write', { title: 'Charge tax', intent: 'Prices need tax.' }),
        call('sdd_write', { design: 'One constant.' }),
        call('plan_write', { steps: [{ id: 'rate', title: 'Add the rate', criteria: ['The rate is 25'] }] }),
      ],
    },
    { text: 'Planned.' },
    ...attempt('const rate = 20;\n', false),
    ...attempt('const rate = 25;\n', true),
  );
  const chosen = page
    .getByRole('group', { name: 'Mode', exact: true })
    .getByRole('button', { pressed: true });
  await app.start({ set: { 'permission.mode': 'edits' } });
  await agent.send('Make a list.');
  const list = agent.region('Task list');
  await list.getByRole('button', { name: '0 of 2 done Look up the rate' }).click();
  const blocked = list.getByRole('checkbox', { name: /^Plan the work/ });
  await expect(blocked).toBeDisabled();
  await expect(list).toContainText('Waits for: Look up the rate');
  await list.getByRole('checkbox', { name: /^Look up the rate/ }).click();
  await expect(list.getByRole('checkbox', { name: /^Look up the rate/ })).toBeChecked();
  await expect(blocked).toBeEnabled();
  await list.getByRole('button', { name: 'Remove “Plan the work”' }).click();
  await page.keyboard.type('Tell <b>everybody</b>');
  await page.keyboard.press('Enter');
  await expect(list.getByRole('listitem')).toHaveText(['Look up the rate', 'Tell <b>everybody</b>']);
  await app.expectAccessible();
  await page.keyboard.press('Escape');

  await agent.composer.fill('/agent');
  await expect(page.getByRole('option', { name: /^\/agent/ })).toBeVisible();
  await page.keyboard.press('Enter');
  await expect(page.getByText(/^Not sent.*needs an active task/)).toBeVisible();
  await expect(page.getByRole('option', { name: /^\/agent/ })).toBeHidden();
  await agent.composer.clear();

  // In a Russian layout. Execute has no task yet, so it gives way to Work.
  const cycle = () => agent.composer.dispatchEvent('keydown', { key: 'ь', code: 'KeyM', altKey: true });
  await cycle();
  await expect(chosen).toHaveText('Plan');
  await cycle();
  await expect(chosen).toHaveText('Work');
  await page.keyboard.press('Alt+KeyM');
  await expect(agent.composer).toHaveAttribute('placeholder', /^Describe what to plan/);
  await agent.send('Charge tax.');
  await agent.expectShown('Planned.');
  expect((await model.requests()).at(-1)?.raw).toContain('everybody');
  await expect(agent.region('Active task')).toContainText('Charge tax');
  await agent.button('Open the plan').click();
  await page.getByRole('button', { name: 'Approve', exact: true }).click();
  await expect(page.getByRole('button', { name: 'Approve', exact: true })).toBeHidden();
  await page.keyboard.press('Alt+KeyM');
  await expect(chosen).toHaveText('Execute');
  await agent.region('Active task').getByRole('button', { name: 'Start' }).click();
  await expect(agent.region('Task done')).toContainText('1 step is committed on task/charge-tax');
  await agent.expectShown('The rate is not 25.');
  await agent.expectShown(`${git('rev-parse', 'task/charge-tax').slice(0, 7)} Add the tax rate`);
  await expect(chosen).toHaveText('Work');
  await app.expectAccessible();
  await agent.button('Merge into your branch').click();
  await agent.expectShown('Merged task/charge-tax into main.');
  expect(project.read('tax.js')).toBe('const rate = 25;\n');
});
