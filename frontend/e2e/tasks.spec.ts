import { execFileSync } from 'node:child_process';
import { call, expect, type Reply } from './fixtures';
import { test } from './support/agent';
import { workbench } from './support/workbench';

const knowledge = '.transom/knowledge';
const folder = `${knowledge}/tasks/round-totals`;
const json = (value: object) => JSON.stringify(value, null, 2);

const working = (path: string, content: string): Reply[] => [
  {
    calls: [
      call('file_write', { path, content }),
      call('step_submit', { files: [path], message: `Add ${path}` }),
    ],
  },
  { text: `I wrote ${path}.` },
];
const reviewing = (approved: boolean, summary: string, ...findings: string[]): Reply[] => [
  { calls: [call('review_submit', { approved, summary, findings })] },
  { text: 'That is my review.' },
];

test('a plan is edited, carried out, verified and merged', async ({ app, agent, model, page, project }) => {
  const { button, tab } = workbench(page);
  const git = (...args: string[]) => execFileSync('git', ['-C', project.dir, ...args], { encoding: 'utf8' });
  const task = page.getByRole('region', { name: 'Task round-totals' });
  const press = (name: string) => task.getByRole('button', { name, exact: true }).click();
  const field = (name: string) => task.getByRole('textbox', { name, exact: true });
  const step = (number: number) => task.getByRole('listitem', { name: `Step ${number}` });
  const plan = (description: string) =>
    json({
      steps: [
        {
          id: 'round',
          title: 'Round half up',
          description,
          criteria: ['Halves go up'],
          paths: ['round.txt'],
        },
      ],
    });
  git('init', '-q', '--initial-branch=main');
  git('config', 'user.name', 'Ada');
  git('config', 'user.email', 'ada@example.com');
  git('add', '.');
  git('-c', 'commit.gpgsign=false', 'commit', '-qm', 'Begin');
  await app.start({ set: { 'permission.mode': 'auto', 'sandbox.mode': 'off' } });
  await button('Tasks').click();
  await button('Plan a task').click();
  await expect(agent.composer).toBeFocused();
  await expect(button('Plan')).toHaveAttribute('aria-pressed', 'true');

  project.write(`${folder}/plan.json`, plan('Totals are cut off today.'));
  project.write(
    `${folder}/sdd.json`,
    json({
      design: 'Totals are counted in **cents**, and rounded once.',
      decisions: [{ decision: 'Round half up', rationale: 'The invoices do.' }],
      invariants: [
        { id: 'I1', text: 'Halves go up.', command: 'grep up round.txt' },
        { id: 'I2', text: 'No price changes.' },
      ],
    }),
  );
  project.write(
    `${folder}/task.json`,
    json({ title: 'Round totals', intent: 'Totals are a cent off.', status: 'draft' }),
  );
  await app.refocus();
  await page.getByRole('button', { name: /^Round totals/ }).click();

  // A discard is undone after the tab was closed, and a clash ends with the edit that caused it.
  await field('Description of step 1').fill('Mine.');
  await press('Discard');
  await field('Description of step 1').press('Alt+W');
  await page.getByRole('button', { name: /^Round totals/ }).click();
  await expect(field('Description of step 1')).toHaveValue('Totals are cut off today.');
  await page.getByRole('region', { name: 'Notices' }).getByRole('button', { name: 'Undo' }).click();
  await expect(field('Description of step 1')).toHaveValue('Mine.');
  project.write(`${folder}/plan.json`, plan('Totals are cut off.'));
  await app.refocus();
  await expect(task).toContainText('has changed on disk too');
  await field('Description of step 1').fill('Totals are cut off today.');
  await expect(field('Description of step 1')).toHaveValue('Totals are cut off.');

  await task.getByRole('region', { name: 'Intent' }).getByLabel('Add a tag').fill('money');
  await press('Add a step');
  await step(2).getByLabel('Add a path or glob').fill('notes.txt');
  await page.keyboard.press('Control+S');
  await expect(field('Title of step 2')).toBeFocused();
  await expect(step(2).getByRole('alert')).toContainText('missing or empty');
  await page.keyboard.type('Write the notes');
  await expect(step(2).getByRole('alert')).toBeHidden();
  await page.keyboard.press('Alt+ArrowUp');
  await expect(field('Title of step 1')).toHaveValue('Write the notes');
  await page.keyboard.press('Alt+ArrowDown');
  await field('Description of step 1').fill('Mine.');

  // The edits outlive the tab, and meet a change on disk.
  await page.keyboard.press('Alt+W');
  project.write(`${folder}/plan.json`, plan('Theirs.'));
  await page.getByRole('button', { name: /^Round totals/ }).click();
  await expect(task).toContainText(/has changed on disk too.*Theirs/);
  await app.expectAccessible();
  await press('Take the disk’s');
  await expect(field('Description of step 1')).toHaveValue('Theirs.');
  await expect(field('Title of step 2')).toHaveValue('Write the notes');

  await model.script(
    ...working('round.txt', 'down\n').map((reply, index) => ({ ...reply, hold: index === 0 })),
    ...reviewing(false, 'It rounds the wrong way.', 'Halves go <b>down</b>.'),
    ...working('round.txt', 'up\n'),
    ...reviewing(true, 'Halves go up now.'),
    ...working('notes.txt', 'Rounded.\n'),
    ...reviewing(true, 'Fine.'),
  );
  await press('Approve and execute');
  await expect(step(1)).toContainText('Working');
  await expect.poll(async () => (await model.requests()).length).toBe(1);
  await press('Pause');
  await expect(task).toContainText('Pausing after this step');
  await model.release();
  await expect(page.getByRole('list', { name: 'Open' })).toContainText(/Active.*Paused · 1 of 2 steps/s);
  await expect(task.getByRole('button', { name: 'Resume' })).toBeVisible();
  await press('Details of step 1');
  await expect(field('Title of step 1')).not.toBeEditable();
  await expect(step(1)).toContainText(
    /Review 1: rejected.*Halves go <b>down<\/b>.*Round 2.*Review 2: approved/s,
  );
  await press('Show the diff');
  await expect(task.getByRole('group', { name: 'Diff of round.txt' })).toContainText('up');
  await press('Resume');

  await tab(/^Verification/).click();
  await expect(task).toContainText(/Done.*1 verified\s*1 unchecked/);
  await field('Command of I2').fill('echo prices differ; false');
  await press('Run');
  await expect(task.getByRole('listitem', { name: 'Invariant I2' })).toContainText(/Failing.*prices differ/);
  await app.expectAccessible();
  await press('Merge');
  await expect(task).toContainText('Merged');
  expect(project.read('round.txt')).toBe('up\n');
  expect(project.read(`${folder}/task.json`)).toContain('"money"');

  await page.reload();
  await press('Details of step 1');
  await button('Worker’s session').first().click();
  await expect(agent.timeline).toContainText('Halves go up');
});

test('rules and components are kept, and an invalid file blocks only itself', async ({
  app,
  page,
  project,
}) => {
  const { button, dialog, statusBar, tab, text } = workbench(page);
  const region = (name: string) => page.getByRole('region', { name, exact: true });
  const component = (name: string) => page.getByRole('listitem', { name, exact: true });
  const broken = '{\n  "text": "Be brief",\n  "status": "maybe"\n}\n';
  project.write(`${knowledge}/rules/brief.json`, broken);
  project.write(
    `${knowledge}/rules/cents.json`,
    json({ text: 'Count money in cents.', rationale: 'Floats drift.', status: 'proposed', source: 'survey' }),
  );
  project.write(
    `${knowledge}/components/manual.json`,
    json({
      name: 'Manual',
      responsibility: 'Tells how the shop is run.',
      paths: ['README.md'],
      tags: ['docs'],
    }),
  );
  await app.start();
  await app.menu('Agent', 'Project Knowledge');
  await button('Accept').click();
  await expect(region('Active')).toContainText('Count money in cents.');

  await button('Add a rule').click();
  await dialog().getByLabel('Rule', { exact: true }).fill('Test each price.');
  await dialog().getByLabel('Add a path or glob').fill('../prices');
  await button('Save').click();
  await expect(dialog().getByRole('group', { name: 'Paths' })).toContainText('stay in it');
  await app.expectAccessible();
  await button('Remove ../prices').click();
  await button('Save').click();
  await expect(region('Active')).toContainText('Test each price.');
  await page.getByLabel('Filter the knowledge').fill('floats');
  await expect(region('Active').getByRole('listitem')).toHaveCount(1);
  await page.getByLabel('Filter the knowledge').clear();

  await tab(/^Components/).click();
  await button('Add a component').click();
  await dialog().getByLabel('Name').fill('Cart');
  await button('Add a dependency').click();
  await page.getByRole('menuitem', { name: 'Manual' }).click();
  await button('Save').click();
  await expect(component('Manual')).toContainText(/Used by\s*Cart/);
  await component('Cart').getByRole('button', { name: 'Manual' }).click();
  await expect(component('Manual')).toBeFocused();
  await button('Generate docs').click();
  await expect(region('Notices')).toContainText('in docs/project');
  await app.expectAccessible();
  await component('Manual').getByRole('button', { name: 'README.md' }).click();
  await expect(text('README.md')).toBeFocused();

  await tab(/^Knowledge/).click();
  await tab('Audit log').click();
  await expect(page.getByRole('list', { name: 'Audit log' })).toContainText(
    /rules\/cents.json\s*You.*status/,
  );
  await page.getByRole('button', { name: /^rules\/brief.json:3 status:/ }).click();
  await expect(statusBar).toContainText('Ln 3');
  expect(project.read(`${knowledge}/rules/brief.json`)).toBe(broken);
});
