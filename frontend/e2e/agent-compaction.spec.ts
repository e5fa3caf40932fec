import { call, expect } from './fixtures';
import { test } from './support/inspector';

const parts = Array.from({ length: 12 }, (_, part) => `part${part}.js`);
const source = (path: string) =>
  `export const total = (sum) => Math.floor(sum * 100); // ${path}\n`.repeat(80);
const read = (path: string) => ({ calls: [call('file_read', { path })] });

test.use({ files: Object.fromEntries(parts.map((path) => [path, source(path)])) });

test('the agent archives a finished task; the user edits the summary, then undoes it', async ({
  app,
  agent,
  inspector,
  model,
}) => {
  const summaries = { detailed: 'Totals floor in every part.', brief: 'Found the rounding fault.' };
  await model.script(
    read('part0.js'),
    read('part1.js'),
    read('part2.js'),
    { calls: [call('mark_task_end', { summary: 'rounding' })] },
    { calls: [call('compress_history', { ...summaries, keep_files: ['part0.js'] })] },
    { calls: [call('history_recall', { query: 'cent' })] },
    { text: 'Ready.' },
  );
  await app.start();
  await agent.send('Totals are a cent off.');
  await agent.expectShown(/Task ended: rounding.*Archived history at the agent’s request.*k → .*Ready\./s);
  await expect(agent.timeline).not.toContainText(/mark_task_end|compress_history|history_recall/);
  await agent.button(/^Archived history/).click({ position: { x: 8, y: 8 } });
  await agent.expectShown(/Found the rounding fault\..*Totals floor in every part\./s);

  await agent.timeline
    .getByRole('article')
    .filter({ hasText: 'Archived' })
    .getByRole('button', { name: 'Show in the context' })
    .click();
  await expect(inspector.tab).toContainText(/Step 6 of 7.*missed the cache/s);
  await expect(inspector.tab.getByRole('list', { name: 'Legend' })).toContainText(/Compaction.*Task ended/s);
  await inspector.show('Compactions');
  await expect(inspector.tab.getByRole('list', { name: 'Files kept' })).toHaveText('part0.js');
  await app.expectAccessible();
  await inspector.button('Edit the summary').click();
  await inspector.rewrite('Use integers for money.');
  await expect(inspector.block('Detailed summary')).toHaveText('Use integers for money.');
  await model.script({ text: 'Will do.' }, { text: 'All back.' });
  await agent.send('Go on.');
  await agent.expectShown(/Will do\..*Done in/s);
  const archived = (await model.requests()).at(-1)?.raw;
  expect(archived).toContain('Use integers for money.');
  expect(archived).not.toContain('// part1.js');

  await inspector.button('Undo').click();
  await expect(inspector.tab.getByRole('article')).toContainText('undone');
  await expect(inspector.meter).toContainText('(estimated)');
  await agent.send('And now?');
  await agent.expectShown(/Undone.*All back\./s);
  expect((await model.requests()).at(-1)?.raw).toContain('// part1.js');
});

test('a small window snips old results, and their stubs are marked', async ({
  app,
  agent,
  inspector,
  model,
}) => {
  await model.script(...parts.map(read), { text: 'All read.' });
  await app.start({ set: { 'llm.contextWindow': '16000' } });
  await agent.send('Read every part.');
  await agent.expectShown(/Snipped history.*All read\./s);
  await inspector.meter.click();
  await expect(inspector.scrubber).toContainText('window');
  await expect(inspector.block(/^Read part0\.js/)).toContainText('snipped');
  await app.expectAccessible();
  await agent.button('Undo').last().click();
  await agent.expectShown(/Undone.*You undid a compaction\./s);
});

test('/compact shows its work, its failure and its archive', async ({ app, agent, inspector, model }) => {
  await model.script(...parts.slice(0, 3).map(read), { text: 'They floor.' }, { text: '' });
  await app.start();
  await agent.send('Read three parts.');
  await agent.expectShown('Done in');
  await agent.send('/compact the rounding');
  await agent.expectShown('Summarising failed. The model gave no summary.');
  await agent.expectState('Failed');

  const sent = (await model.requests()).length;
  await model.script({ text: 'Three parts floor their totals.', hold: true });
  await agent.button('Retry').click();
  await agent.expectShown(/failed.*\/compact the rounding.*Summarising the history/s);
  await expect.poll(async () => (await model.requests())[sent]?.raw).toContain('the rounding');
  await model.release();
  await agent.expectShown('Archived history at your request');
  await expect(inspector.meter).toContainText('(estimated)');
  await inspector.meter.click();
  await expect(inspector.tab).toContainText('asked the model for a summary');
  await app.expectAccessible();
});

test('a slash offers the commands, which run with no model and are kept', async ({ app, agent, page }) => {
  await app.start({ connected: false });
  await page.getByRole('dialog').press('Escape');
  const options = page.getByRole('listbox', { name: 'Commands' }).getByRole('option');
  await agent.composer.fill('/');
  await expect(options.filter({ hasText: '/compact' })).toBeVisible();
  await agent.composer.press('ArrowUp');
  await expect(options.last()).toHaveAttribute('aria-selected', 'true');
  await app.expectAccessible();
  await agent.composer.press('Escape');
  await expect(options).toHaveCount(0);
  await agent.composer.pressSequentially('mem');
  await agent.composer.press('Tab');
  await expect(agent.composer).toHaveValue('/memory ');
  await agent.composer.press('Enter');
  const output = agent.timeline.getByRole('group', { name: 'Output of /memory' });
  await expect(output).not.toBeEmpty();
  await app.restart();
  await expect(output).not.toBeEmpty();
});
