import { call, expect } from './fixtures';
import { test } from './support/agent';

const read = call('file_read', { path: 'README.md' });

test('a message steers, waits for the end of the run, or is taken back', async ({ app, agent, model }) => {
  await model.script(
    { text: 'Looking', hold: true, calls: [read] },
    { text: 'Steered.' },
    { text: 'Later done.' },
  );
  await app.start();
  await agent.send('Start');
  await agent.expectShown('Looking');
  await agent.send('Afterwards this', 'Alt+Enter');
  await agent.send('Go left');
  await agent.send('Never mind');
  await expect(agent.pending).toHaveText([
    /Afterwards this\s*After this run/,
    /Go left\s*Next step/,
    /Never mind/,
  ]);
  await app.expectAccessible();
  await agent.pending.last().getByRole('button', { name: 'Take back' }).click();
  await expect(agent.composer).toHaveValue('Never mind');

  await model.release();
  await agent.expectShown(/Go left.*Steered\..*Afterwards this.*Later done\./s);
  await expect(agent.pending).toHaveCount(0);
  const [, steered, later] = await model.requests();
  expect(steered.raw).toContain('Go left');
  expect(steered.raw).not.toContain('Afterwards this');
  expect(later.raw).not.toContain('Never mind');
});

test('Esc stops a reply or a command, and keeps what they said', async ({ app, agent, model, page }) => {
  await model.script(
    { text: 'Half a thought', hold: true },
    { calls: [call('shell', { command: 'echo live; sleep 600' })] },
  );
  await app.start({ set: { 'permission.mode': 'auto' } });
  await expect(page.getByText('Auto (set at launch)')).toBeVisible();
  await agent.send('Start');
  await agent.expectShown('Half a thought');
  await page.keyboard.press('Escape');
  await agent.expectShown(/Half a thought.*Stopped after/s);

  await agent.button('Continue').click();
  await expect(agent.timeline.getByRole('group', { name: 'Output' })).toHaveText('live');
  await page.getByRole('button', { name: 'Stop', exact: true }).click();
  await agent.expectState('Idle');
});

test('only a plain Enter sends, and a failed send keeps the prompt', async ({ app, agent, page }) => {
  await app.start();
  await agent.composer.fill('日本');
  await agent.composer.dispatchEvent('keydown', { key: 'Enter', keyCode: 229 });
  await agent.composer.dispatchEvent('keydown', { key: 'Enter', isComposing: true });
  await agent.composer.press('Shift+Enter');
  await expect(agent.composer).toHaveValue('日本\n');
  expect(await app.call('Agent/Sessions')).toEqual([]);

  await app.stop();
  await agent.composer.press('Enter');
  await expect(page.getByText('Not sent.')).toBeVisible();
  await expect(agent.composer).toHaveValue('日本\n');
});

test('a question is answered by an option or from the composer', async ({ app, agent, model }) => {
  await model.script(
    { calls: [call('report_to_user', { message: 'Which way?', options: ['Up', 'Down'] })] },
    { calls: [call('report_to_user', { message: 'How far?' })] },
    { text: 'Thanks.' },
  );
  await app.start({ set: { 'agent.userPromptTimeoutMs': '600000' } });
  await agent.send('Start');
  await expect(agent.timeline.getByRole('timer')).toContainText(/in \d+m \d+s/);
  await app.expectAccessible();
  await agent.button('Down').click();
  await agent.expectShown('How far?');
  await agent.send('Two places');
  await agent.expectShown(/Which way\?.*Down.*How far\?.*Two places.*Thanks\./s);
  expect((await model.requests())[2].raw).toMatch(/answered: Down.*answered: Two places/);
});

test('the timeline follows the stream until the user scrolls up', async ({ app, agent, model, page }) => {
  const steps = Array.from({ length: 80 }, (_, step) => ({
    text: `Part ${step}.`,
    calls: [call('update_notebook', { content: `${step}` })],
  }));
  await model.script(...steps, { text: 'Nearly there', hold: true, calls: [read] }, { text: 'The end.' });
  await app.start();
  await agent.send('Start');
  await expect(agent.timeline.getByText('Nearly there')).toBeInViewport();
  expect(await agent.timeline.getByRole('article').count()).toBeLessThan(80);

  await agent.timeline.hover();
  await page.mouse.wheel(0, -400);
  const jump = page.getByRole('button', { name: 'Jump to latest' });
  await expect(agent.timeline.getByText('Part 79.')).not.toBeInViewport();
  await model.release();
  await agent.expectState('Idle');
  await expect(agent.timeline.getByText('Part 79.')).not.toBeInViewport();
  await jump.click();
  await expect(agent.timeline.getByText('The end.')).toBeInViewport();
  await expect(jump).toBeHidden();
});
