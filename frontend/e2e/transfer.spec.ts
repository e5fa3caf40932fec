import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { call, expect, Folder } from './fixtures';
import { test } from './support/agent';

function transcript(name: string, dir: string) {
  const file = new URL(`../../backend/transfer/testdata/${name}.jsonl`, import.meta.url);
  return readFileSync(file, 'utf8').replaceAll('/home/ana/shop', dir);
}

test('found transcripts are imported, shown and resumed', async ({
  app,
  agent,
  page,
  model,
  project,
  scratch,
}) => {
  new Folder(scratch, {
    '.claude/projects/-shop/a.jsonl': transcript('claude', project.dir),
    '.codex/sessions/2025/rollout-a.jsonl': transcript('codex', project.dir),
  });
  await model.script({ text: 'The tax is next.' });
  await app.start();
  await app.menu('File', 'Import Sessions…');
  const dialog = page.getByRole('dialog');
  await dialog.getByRole('checkbox', { name: 'Round the totals' }).check();
  await app.expectAccessible();
  await dialog.getByRole('button', { name: 'Import 1 session' }).click();
  await expect(dialog).toBeHidden();
  await agent.expectShown('Now the tax.');
  await agent.expectShown('Imported from Claude Code');
  await agent.send('Go on');
  await agent.expectShown('The tax is next.');

  await app.menu('File', 'Import Sessions…');
  await expect(dialog.getByRole('checkbox', { name: 'Round the totals' })).toBeDisabled();
  await dialog.getByRole('checkbox', { name: 'All that were found' }).check();
  await dialog.getByRole('button', { name: 'Import 1 session' }).click();
  await agent.expectShown('Imported from Codex');
});

test('an export imports again, once, and a cut one is refused', async ({
  app,
  agent,
  page,
  model,
  scratch,
}) => {
  await model.script({ text: 'Rounded.' });
  await app.start();
  await agent.send('Fix the total');
  await agent.expectShown('Rounded.');
  await app.menu('File', 'Export Session…');
  const dialog = page.getByRole('dialog');
  await app.expectAccessible();
  const saving = page.waitForEvent('download');
  await dialog.getByRole('button', { name: 'JSON Lines' }).click();
  expect((await saving).suggestedFilename()).toMatch(/^fix-the-total-\w+\.jsonl$/);
  const saved = new Folder(join(scratch, 'saved'));
  await (await saving).saveAs(saved.path('whole.jsonl'));
  saved.write('cut.jsonl', saved.read('whole.jsonl')?.slice(0, -10) ?? '');

  await app.menu('File', 'Import Sessions…');
  await expect(dialog).toContainText('No transcripts for this project');
  const choosing = page.waitForEvent('filechooser');
  await dialog.getByRole('button', { name: 'Choose files…' }).click();
  await (await choosing).setFiles(['cut', 'whole', 'whole'].map((name) => saved.path(`${name}.jsonl`)));
  await expect(dialog.getByRole('alert')).toContainText(/cut.jsonl was not imported: line \d+/);
  await expect(dialog).toContainText('Imported 1 session.');
  await expect(dialog).toContainText('was imported before');
  await app.expectAccessible();
  await dialog.getByRole('button', { name: 'Close' }).click();
  await agent.expectShown('Imported from an export');
  await agent.expectShown('Rounded.');
});

test('the HTML export runs and fetches nothing', async ({ app, agent, page, model, browser, scratch }) => {
  const lure = `${model.url}/lure`;
  const hostile = `</pre></details><script>document.title='ran'</script><img src="${lure}" onerror="document.title='ran'">

![pixel](${lure}) [click](javascript:document.title='ran') <link rel="stylesheet" href="${lure}">`;
  await model.script(
    { reasoning: hostile, calls: [call('file_read', { path: hostile })] },
    { text: `${hostile}\n\n**All done.**` },
  );
  await app.start();
  await agent.send(hostile);
  await agent.expectShown('All done.');
  await app.menu('File', 'Export Session…');
  const saving = page.waitForEvent('download');
  await page.keyboard.press('Enter');
  const file = join(scratch, 'session.html');
  await (await saving).saveAs(file);

  const reader = await browser.newPage({ colorScheme: 'dark' });
  const seen: string[] = [];
  reader.on('request', (request) => seen.push(request.url()));
  // What the page's policy had to block would be logged.
  reader.on('console', (message) => seen.push(message.text()));
  await reader.goto(pathToFileURL(file).href);
  for (const summary of await reader.locator('summary').all()) await summary.click();
  await expect(reader.locator('strong')).toHaveText('All done.');
  await expect(reader.locator('.prose').last()).toContainText("<script>document.title='ran'</script>");
  await expect(reader.locator('script, img, link, a')).toHaveCount(0);
  await expect(reader.locator('body')).toHaveCSS('background-color', 'rgb(23, 24, 29)');
  expect(await reader.title()).not.toBe('ran');
  expect(seen).toEqual([pathToFileURL(file).href]);
  await reader.close();
});
