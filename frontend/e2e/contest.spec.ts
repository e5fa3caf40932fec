import { execFileSync } from 'node:child_process';
import { call, expect, type Reply } from './fixtures';
import { test } from './support/agent';

test.use({ files: { 'tax.js': 'export const rate = 19;\n' } });

const settingRate = (rate: number, when?: string): Reply => ({
  when,
  calls: [call('shell', { command: `echo 'export const rate = ${rate};' > tax.js` })],
});

const set = {
  'permission.mode': 'auto',
  'sandbox.mode': 'off',
  'agent.checks': '["grep 20 tax.js"]',
  'llm.inputPrice': '3',
  'llm.outputPrice': '15',
};

test('a best of N is started, compared live, kept after a restart and undone', async ({
  app,
  page,
  project,
  model,
  agent,
}) => {
  execFileSync('git', ['init'], { cwd: project.dir, stdio: 'pipe' });
  await model.script(
    settingRate(25, 'Be bold'),
    { when: 'Be bold', text: 'I raised the rate to **25**.' },
    settingRate(20, 'Be exact'),
    { when: 'Be exact', text: 'The rate is now 20.', hold: true },
    { when: 'Be brief', status: 400, body: '{"error":{"message":"no such model"}}' },
  );
  await app.start({ set });
  await agent.composer.fill('Bring the tax rate up to date.');
  await app.menu('Agent', 'Best of N…');
  const dialog = page.getByRole('dialog');
  await expect(dialog.getByLabel('Request')).toHaveValue('Bring the tax rate up to date.');
  // This is how WebKit reports the Enter that confirms a composition.
  await dialog.getByLabel('Request').dispatchEvent('keydown', { key: 'Enter', keyCode: 229 });
  await dialog.getByRole('button', { name: 'Add an entry' }).click();
  for (const [index, prompt] of ['Be bold', 'Be exact', 'Be brief'].entries())
    await dialog.getByLabel(`Extra prompt of entry ${index + 1}`).fill(prompt);
  await dialog.getByRole('button', { name: /^Model of entry 3/ }).click();
  await page.keyboard.type('other');
  await page.keyboard.press('Enter');
  await expect(dialog.getByRole('button', { name: 'Model of entry 3: other' })).toBeFocused();
  await app.expectAccessible();
  await dialog.getByRole('button', { name: 'Start 3 entries' }).click();

  const tab = page.getByRole('tabpanel');
  const entry = (number: number) => tab.getByRole('article', { name: `Entry ${number}` });
  await expect(entry(1)).toContainText(/0\/1 pass.*I raised the rate.*rate = 25/s);
  await expect(entry(3)).toContainText('no such model');
  await expect(entry(2)).toContainText('Writing');
  await expect(entry(2).getByRole('button', { name: 'Keep entry 2' })).toBeDisabled();
  await expect(agent.composer).toHaveValue('');
  await model.release();
  await expect(entry(2)).toContainText('1/1 pass');
  await expect(tab.getByRole('status').first()).toHaveText('Waiting for your choice');
  await app.expectAccessible();
  await app.expectRemembered('contest.lineUp', 'Be brief');

  await app.restart();
  await agent.region('Best of 3').getByRole('button', { name: 'Compare' }).click();
  await entry(2).getByRole('button', { name: 'Keep entry 2' }).click();
  await agent.expectShown('You kept entry 2');
  expect(project.read('tax.js')).toContain('20');
  await expect(entry(1)).toContainText('rate = 25');
  await tab.getByRole('button', { name: 'Review or undo' }).click();
  await tab.getByRole('button', { name: /^Undo/ }).last().click();
  await expect.poll(() => project.read('tax.js')).toContain('19');
});

test('the evaluator sends work back, and then approves it', async ({ app, model, agent }) => {
  const verdict = (approved: boolean, summary: string, findings: string[] = []): Reply[] => [
    { calls: [call('review_submit', { approved, summary, findings })] },
    { text: 'Judged.' },
  ];
  await model.script(
    settingRate(25),
    { text: 'Done.' },
    ...verdict(false, 'The rate is wrong.', ['`tax.js` has 25, and 20 was asked for.']),
    settingRate(20),
    { text: 'Now it is 20.' },
    ...verdict(true, 'The rate is as asked.'),
  );
  await app.start({ set });
  await app.menu('Agent', 'Evaluate Finished Work in This Session');
  await agent.send('Set the rate to 20.');
  await expect(agent.region('Evaluation').last()).toContainText('The evaluator approved the work');
  await expect(agent.region('Evaluation').first()).toContainText(
    /sent back.*grep 20 tax.js.*failed.*20 was asked for/s,
  );
  await app.expectAccessible();
});
