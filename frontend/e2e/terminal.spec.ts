import type { Page, Route } from '@playwright/test';
import { call, expect } from './fixtures';
import { test } from './support/agent';
import { workbench } from './support/workbench';

test.use({
  files: { 'src/cart.go': 'package cart\n\nfunc Total() {}\n' },
  permissions: ['clipboard-read', 'clipboard-write'],
});

const launch = { set: { 'terminal.shell': 'bash --norc', 'permission.mode': 'auto' }, env: { PS1: '$ ' } };

function terminal(page: Page) {
  const input = page.getByRole('textbox', { name: 'Terminal input' });
  const screen = page.locator('.xterm-rows');
  return {
    input,
    screen,
    tabs: page.getByRole('tablist', { name: 'Terminals' }).getByRole('tab'),
    async open(key: string) {
      await page.keyboard.press(key);
      await expect(screen).toHaveText(/^\$\s*$/);
      await expect(input).toBeFocused();
    },
    async run(line: string, output: string) {
      await page.keyboard.insertText(line);
      await page.keyboard.press('Enter');
      await expect(screen).toContainText(output);
    },
  };
}

test('a shell takes its keys, a flood and a reload, and links to files', async ({ app, page }) => {
  const ui = workbench(page);
  const shell = terminal(page);
  await app.start(launch);
  expect(
    await page.evaluate(() =>
      performance
        .getEntriesByType('resource')
        .map(({ name }) => name)
        .join(),
    ),
  ).not.toContain('/screen-');
  // The screen loads late, and must still get what was typed for it.
  const loading = new Promise<Route>((held) => void page.route(/\/screen-.*\.js/, held, { times: 1 }));
  await page.keyboard.press('Control+Backquote');
  await page.keyboard.type('cd src; echo in-');
  await (await loading).continue();
  await expect(shell.input).toBeFocused();
  await page.keyboard.type('order-$((6*7)) wrong');
  await page.keyboard.press('Control+w');
  await shell.run('目录-$?', 'in-order-42 目录-0');

  await page.keyboard.press('Control+p');
  await expect(page.getByRole('combobox')).toBeFocused();
  await page.keyboard.press('Escape');
  await expect(shell.input).toBeFocused();

  await shell.run(String.raw`printf '\e[5 q'; echo blink-$?`, 'blink-0');
  await expect(page.locator('.xterm-cursor-blink')).toHaveCSS('animation-name', 'none');

  await shell.run('yes', 'yyyyy');
  for (const type of ['keydown', 'keyup'])
    await shell.input.dispatchEvent(type, { key: 'с', code: 'KeyC', ctrlKey: true });
  await expect(shell.screen).toHaveText(/\$\s*$/);
  // It asks the terminal what it is, which a replay must not answer again.
  await shell.run(String.raw`clear; printf '\e[c'; read -rsd c; echo cart.go:$((1+2)):6`, 'cart.go:3:6');

  await app.expectRemembered('workbench.layout', '"bottomOpen":true');
  await page.reload();
  await expect(shell.screen).toHaveText(/cart\.go:3:6\$\s*$/);
  await shell.screen.locator('div', { hasText: 'cart.go' }).hover({ position: { x: 20, y: 8 }, force: true });
  await expect(page.getByTitle('Open src/cart.go')).toBeVisible();
  await page.keyboard.down('Control');
  await page.mouse.down();
  await page.mouse.up();
  await page.keyboard.up('Control');
  await expect(ui.text('src/cart.go')).toBeFocused();
  await expect(ui.statusBar).toContainText('Ln 3, Col 6');

  await page.locator('.xterm').click();
  await page.evaluate(() => navigator.clipboard.writeText('echo one$?\necho two$?'));
  await page.keyboard.press('Control+Shift+v');
  await expect(shell.screen).toContainText('$ echo one$?echo two$?');
  await shell.run('', 'one0two0');
  // A program without bracketed paste would act on each line.
  await shell.run('echo reading$?; head -2 | tr a-z A-Z', 'reading0');
  await page.keyboard.press('Shift+Insert');
  await ui.dialog('Paste 2 lines?').getByRole('button', { name: 'Paste' }).click();
  await expect(shell.input).toBeFocused();
  await shell.run('', 'ECHO ONE$?ECHO TWO$?');
  await app.expectAccessible();
  await page.keyboard.press('F6');
  await expect(shell.input).not.toBeFocused();

  await shell.open('Control+Shift+Backquote');
  await expect(shell.tabs).toHaveText(['bash', 'bash (2)']);
  await shell.run('exit 3', 'exit');
  await expect(page.getByText('The shell ended with code 3.')).toBeVisible();
  await ui.button('Close the tab').click();
  await expect(shell.screen).toContainText('ECHO TWO');
  await expect(shell.input).toBeFocused();
  await page.keyboard.press('Control+d');
  await expect(page.getByRole('region', { name: 'Bottom panel' })).toBeHidden();
});

test('the agent’s job has a tab, whose output can go to the agent', async ({ agent, app, model, page }) => {
  const shell = terminal(page);
  await model.script(
    { calls: [call('shell', { command: 'echo port $((8000+80)); sleep 600', background: true })] },
    { text: 'It is up.' },
    { text: 'Noted.' },
  );
  await app.start({ ...launch, set: { ...launch.set, 'terminal.screenReader': 'true' } });
  await agent.send('Start the server.');
  await agent.expectShown('It is up.');

  await shell.open('Control+Backquote');
  await expect(shell.tabs).toHaveText([/echo port/, 'bash']);
  await shell.tabs.first().click();
  await expect(page.locator('.xterm').getByRole('listitem').first()).toHaveText('port 8080');
  await app.expectAccessible();
  await workbench(page).button('Stop the job').click();
  await expect(page.getByText('The agent’s background job was stopped.')).toBeVisible();

  await shell.input.press('Shift+F10');
  await page.getByRole('menuitem', { name: 'Send to Agent' }).click();
  await expect(agent.composer).toBeFocused();
  await page.keyboard.press('Enter');
  await agent.expectShown('Noted.');
  const sent = JSON.stringify((await model.requests()).at(-1));
  expect(sent.slice(sent.indexOf('It is up.'))).toContain('port 8080');
});
