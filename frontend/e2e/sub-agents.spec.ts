import { call, expect, type Reply } from './fixtures';
import { test } from './support/agent';

const filler = Array.from({ length: 9 }, (_, line) => `// ${line}\n`).join('');
const prices = (a: number, b: number) => `const a = ${a};\n${filler}const b = ${b};\n`;
const spawn = (agent: string, prompt: string) => call('spawn_agent', { agent, prompt });
const only = (when: string, ...replies: Reply[]) => replies.map((reply) => ({ ...reply, when }));

test.use({ files: { 'prices.js': prices(1, 2) } });

test('sub-agents are nested live, ask in turn, and are inspected, steered and stopped', async ({
  app,
  agent,
  model,
  page,
  project,
}) => {
  const read = call('file_read', { path: 'prices.js' });
  await model.script(
    ...only(
      'Look into it.',
      {
        calls: [
          spawn('explorer', 'Find the prices'),
          spawn('explorer', 'Find the taxes'),
          spawn('worker', 'Raise the prices'),
        ],
      },
      { text: 'All in hand.' },
    ),
    ...only(
      'Raise the prices',
      { calls: [read, call('file_write', { path: 'prices.js', content: prices(10, 20) })] },
      { calls: [spawn('explorer', 'Check the sums')] },
      { text: 'Raised.' },
    ),
    ...only(
      'Check the sums',
      { calls: [call('report_to_user', { message: 'Which currency?' })] },
      { text: 'The sums hold.' },
    ),
    ...only(
      'Find the prices',
      { calls: [read] },
      { text: 'Reading on.', hold: true },
      { text: 'Two prices.' },
    ),
    ...only(
      'Find the taxes',
      { calls: [call('report_to_user', { message: 'Which country?' })] },
      { text: 'Still looking.', fault: 'stall' },
    ),
  );
  const row = (name: string) => agent.timeline.getByRole('group', { name, exact: true });
  const [scout, taxes, worker] = [
    row('explorer: Find the prices'),
    row('explorer: Find the taxes'),
    row('worker: Raise the prices'),
  ];
  const waiting = agent.region('Waiting for you');
  await app.start();
  await agent.send('Look into it.');
  await expect(waiting).toContainText('1 more waiting');
  await expect(scout).toContainText('Working · Writing');
  await scout.getByRole('button', { name: 'explorer: Find the prices' }).click();
  await expect(scout).toContainText('Reading on.');
  await expect(scout.getByRole('button', { name: /Rewind|Fork|Edit and run/ })).toHaveCount(0);
  await app.expectAccessible();

  // Whichever is loaded first keeps its turn.
  await page.reload();
  await expect(waiting).toContainText('1 more waiting');
  await expect(worker).toContainText('Needs you');
  const answerTaxes = async () => {
    await expect(waiting).toContainText('explorer: Find the taxes');
    await agent.send('Norway');
  };
  const allowHalf = async () => {
    await expect(waiting).toContainText('worker: Raise the prices');
    await waiting.getByRole('checkbox').last().uncheck();
    await page.keyboard.press('ControlOrMeta+Shift+Enter');
  };
  const turns = (await agent.permission.isVisible()) ? [allowHalf, answerTaxes] : [answerTaxes, allowHalf];
  for (const turn of turns) await turn();
  await expect(waiting).toContainText('explorer: Check the sums');
  expect(project.read('prices.js')).toBe(prices(10, 2));
  await waiting.getByRole('textbox').fill('Kroner');
  await page.keyboard.press('Enter');
  await expect(worker).toContainText('Done · Raised.');
  await expect(agent.region('Changes')).toContainText('1 file changed');

  await taxes.getByRole('button', { name: 'Stop this sub-agent' }).click();
  await expect(taxes).toContainText('Stopped');
  await scout.getByRole('button', { name: 'Inspect its context' }).click();
  await expect(agent.region('Context inspector')).toContainText('Assignment Find the prices');
  await expect(agent.region('Context inspector')).not.toContainText('Look into it.');

  await scout.getByRole('button', { name: 'Open full-size' }).click();
  await expect(page.getByRole('textbox', { name: 'Message to the sub-agent' })).toBeFocused();
  await page.keyboard.type('Count them.');
  await page.keyboard.press('Enter');
  await expect(agent.pending).toContainText('Count them.');
  await app.expectAccessible();
  await model.release();
  await agent.expectShown('Two prices.');
  await expect(page.getByRole('button', { name: 'Go back' })).toBeFocused();
  await page.getByRole('navigation', { name: 'Sub-agent' }).getByRole('button').click();
  await agent.expectShown('All in hand.');

  // Those that have ended are loaded only when they are unfolded.
  const loaded = new Set<string>();
  page.on(
    'request',
    (request) => request.url().endsWith('Agent/Load') && loaded.add(request.postDataJSON()[0]),
  );
  await page.reload();
  await expect(worker).toContainText('3 steps');
  expect(loaded.size).toBe(1);
  await worker.getByRole('button', { name: 'worker: Raise the prices' }).click();
  await worker.getByRole('button', { name: 'explorer: Check the sums' }).click();
  await expect(row('explorer: Check the sums')).toContainText('Kroner');
  expect(loaded.size).toBe(3);
});
