import { call, expect } from './fixtures';
import { test } from './support/agent';
import { workbench } from './support/workbench';

const filler = Array.from({ length: 9 }, (_, line) => `// ${line}\n`).join('');
const prices = (a: number, b: number, c: number) =>
  `const a = ${a};\n${filler}const b = ${b};\n${filler}const c = ${c};\n`;
const edit = [
  call('file_read', { path: 'prices.js' }),
  call('file_write', { path: 'prices.js', content: prices(10, 20, 30) }),
];
const shell = (command: string) => ({ calls: [call('shell', { command })] });

test.use({ files: { 'prices.js': prices(1, 2, 3) } });

test('an edit is allowed hunk by hunk, and not with none', async ({ app, agent, model, page, project }) => {
  await model.script({ calls: edit }, { text: 'Seen.' });
  await app.start();
  await agent.send('Raise them.');
  const hunks = agent.permission.getByRole('checkbox');
  const allow = agent.button(/^Allow/);
  await expect(hunks).toHaveCount(3);
  for (const hunk of await hunks.all()) await hunk.uncheck();
  await expect(allow).toBeDisabled();
  await page.keyboard.press('ControlOrMeta+Shift+Enter');
  await app.expectAccessible();

  await hunks.last().scrollIntoViewIfNeeded();
  const place = await allow.boundingBox();
  await hunks.last().press('Space');
  await expect(agent.permission).toContainText('Allow applies 1 of 3 changes.');
  expect(await allow.boundingBox()).toEqual(place);
  await hunks.first().check();
  await page.keyboard.press('ControlOrMeta+Shift+Enter');
  await agent.expectShown('Seen.');
  expect(project.read('prices.js')).toBe(prices(10, 2, 30));
  await expect(agent.composer).toBeFocused();
});

test('an edit is amended in the editor, from the ticked hunks', async ({
  app,
  agent,
  model,
  page,
  project,
}) => {
  const { text, tab, open } = workbench(page);
  await model.script({ calls: edit }, { text: 'Seen.' });
  project.write('README.md', '# Shop\n');
  await app.start();
  await agent.send('Raise them.');
  await agent.permission.getByRole('checkbox').first().uncheck();
  await app.menu('Agent', 'Amend the Edit…');
  await expect(text('Proposed prices.js')).toBeFocused();
  await page.keyboard.press('End');
  await page.keyboard.type(' // agreed');
  await expect(agent.permission).toContainText('Allow writes your version.');
  await app.expectAccessible();

  await open('README.md');
  await page.keyboard.press('ControlOrMeta+Shift+Enter');
  await page.keyboard.type('above');
  await expect(text('README.md').locator('.cm-line').first()).toHaveText('above');
  await expect(agent.permission).toBeVisible();
  await tab('prices.js (proposed)').click();
  await expect(text('Proposed prices.js')).toContainText('// agreed');
  await page.keyboard.press('ControlOrMeta+Shift+Enter');
  await agent.expectShown('Seen.');
  expect(project.read('prices.js')).toBe(prices(1, 20, 30).replace('20;', '20; // agreed'));
  expect((await model.requests())[1].raw).toContain('// agreed');
  await expect(tab('prices.js (proposed)')).toBeHidden();
});

test('an amendment outlasts a stop', async ({ app, agent, model, page }) => {
  const editor = workbench(page).text('Proposed prices.js');
  await model.script({ calls: edit });
  await app.start();
  await agent.send('Raise them.');
  await agent.button('Amend…').click();
  await expect(editor).toBeFocused();
  await page.keyboard.type('// mine ');
  await page.keyboard.press('ControlOrMeta+Period');
  await expect(agent.region('Amend the edit')).toContainText('This version was not written.');
  await expect(editor).toContainText('// mine');
});

test('“Always allow” stores the rule as edited, and a bad one keeps the request', async ({
  app,
  agent,
  model,
  page,
  project,
}) => {
  const dialog = workbench(page).dialog('Always allow');
  const rules = dialog.getByRole('textbox');
  await model.script(shell('touch one'), shell('touch two'), { text: 'Both.' });
  await app.start();
  await agent.send('Make them.');
  await agent.button('Always allow…').press('Enter');
  await expect(rules).toBeFocused();
  await expect(rules).toHaveValue(/^shell\(=?touch/);
  await expect(dialog.getByRole('radio', { name: 'Project' })).toBeChecked();
  await rules.fill('shell(touch');
  await rules.press('Enter');
  await expect(dialog.getByRole('alert')).toContainText('shell(touch');
  await app.expectAccessible();
  await page.keyboard.press('Escape');
  await agent.expectState('Needs permission');

  await app.menu('Agent', 'Always Allow…');
  await expect(rules).toHaveValue('shell(touch');
  await rules.fill('shell(touch)');
  await dialog.getByRole('radio', { name: 'Session' }).check();
  await dialog.getByRole('button', { name: 'Add and allow' }).click();
  await agent.expectShown('Both.');
  expect(project.read('two')).toBe('');

  await page.getByRole('button', { name: 'Permission mode' }).click();
  await page.getByRole('menuitem', { name: 'Permission rules…' }).click();
  await expect(page.getByRole('group', { name: 'permission.allow' }).getByRole('listitem')).toHaveText([
    /shell\(touch\)\s*Session/,
  ]);
});

test('the audit says who decided, follows the run and leads to the timeline', async ({
  app,
  agent,
  model,
  page,
}) => {
  const audit = agent.region('Audit');
  const rows = audit.getByRole('article');
  await model.script(shell('touch one'), shell('rm prices.js'), { calls: edit }, { text: 'Over.' });
  await app.start({ set: { 'permission.allow': '["shell(touch)"]', 'permission.deny': '["shell(rm)"]' } });
  await app.menu('Review', 'Audit the Session');
  await expect(audit).toContainText('Nothing has been changed or denied');
  await agent.send('Go.');
  await agent.permission.getByRole('checkbox').first().uncheck();
  await agent.button(/^Allow/).click();
  await agent.expectShown('Over.');
  await expect(rows).toHaveText([
    /Step 1.*touch one.*A\s*one.*Allowed by a rule\s*shell\(touch\) in the environment layer/s,
    /Step 2.*rm prices\.js.*Denied by a rule\s*shell\(rm\)/s,
    /Step 3.*Allowed in part.*M\s*prices\.js.*Allowed by you/s,
  ]);
  await app.expectAccessible();

  await audit.getByRole('textbox').fill('PRICES');
  await expect(rows).toHaveCount(2);
  await audit.getByRole('button', { name: 'You', exact: true }).click();
  await expect(audit).toContainText('1 of 3 entries');
  await rows.getByTitle('Show in the timeline').click();
  await expect(page.locator('article[aria-current]')).toContainText('const b = 20;');
});

test('the sandbox’s state follows the mode and the settings', async ({ app, page }) => {
  const { statusBar } = workbench(page);
  await app.start();
  await expect(statusBar).toContainText('Sandbox off');
  await page.getByRole('button', { name: 'Permission mode' }).click();
  await app.expectAccessible();
  await page.getByRole('menuitemradio', { name: /^Auto/ }).click();
  const { name } = await app.call('Safety/Sandbox', '');
  await statusBar
    .getByRole('button', { name: name ? `Sandbox on: ${name}, network on` : 'No sandbox' })
    .click();
  await page.getByRole('group', { name: 'sandbox.mode' }).getByRole('combobox').click();
  await page.getByRole('option', { name: 'off' }).click();
  await expect(statusBar).toContainText('Sandbox off');
});

test('a command says whether it runs in the sandbox or leaves it', async ({ app, agent, model }) => {
  await model.script(shell('touch in'), {
    calls: [call('shell', { command: 'touch out', outside_sandbox: true })],
  });
  await app.start({ set: { 'sandbox.mode': 'on' } });
  test.skip(!(await app.call('Safety/Sandbox', '')).name, 'This system has no sandbox.');
  await agent.send('Go.');
  await expect(agent.permission).toContainText('Runs in the sandbox');
  await agent.button(/^Allow/).click();
  await expect(agent.permission).toContainText(/touch out.*Leaves the sandbox/s);
  await app.expectAccessible();
  await model.script({ text: 'Touched.' });
  await agent.button(/^Allow/).click();
  await agent.expectShown(/touch out\s*Outside the sandbox.*Touched\./s);
});
