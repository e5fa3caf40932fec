import { readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { call, expect, Folder } from './fixtures';
import { test } from './support/agent';
import { workbench } from './support/workbench';

const everything = resolve('node_modules/@modelcontextprotocol/server-everything/dist/index.js');
const mcp = (tool: string, args: object) =>
  call('call_tool', { name: `mcp__demo__${tool}`, arguments: JSON.stringify(args) });

test('a server is added, called, killed and removed', async ({ app, agent, model, page, scratch }) => {
  const { button, dialog, statusBar, tab } = workbench(page);
  const [servers, notices] = [agent.region('MCP servers'), agent.region('Notices')];
  const echo = page.getByRole('article', { name: 'echo', exact: true });
  const home = new Folder(scratch, {
    'demo.sh': `echo $$ > "${scratch}/pid"; test ! -e "${scratch}/hold" && exec node "${everything}" stdio`,
    '.cursor/mcp.json': '{"mcpServers": {"ghost": {"command": "no-such-program"}}}',
  });
  await app.start();
  await page.keyboard.press('Control+Alt+X');
  await button('Add one…').click();
  await dialog().getByLabel('Command, address or JSON').fill('{"mcpServers": ');
  await button('Add').click();
  await expect(dialog().getByRole('alert')).toBeVisible();
  await dialog()
    .getByLabel('Command, address or JSON')
    .fill(`sh ${home.path('demo.sh')}`);
  await dialog().getByLabel('Name').fill('demo');
  await button('Add').click();
  await expect(servers).toContainText(/demo\s*Ready · \d+ tools · User · stdio/);
  await servers.getByRole('button', { name: /^demo/ }).click();
  await expect(echo).toContainText('Read-only');

  await model.script(
    { calls: [call('search_tools', { query: 'echo' })] },
    { calls: [mcp('echo', { message: '<b>hello</b>' })] },
    { calls: [mcp('get-tiny-image', {})] },
    { calls: [mcp('trigger-long-running-operation', { duration: 300, steps: 3000 })] },
    { text: 'The server went away.' },
  );
  await agent.send('Say hello');
  await expect(agent.permission).toContainText(/Call echo on demo.*message\s*<b>hello<\/b>/s);
  await button('Permission for demo: Default').click();
  await page.getByRole('menuitemradio', { name: 'Allow' }).click();
  await expect(echo).toContainText('(Allow)');
  await app.expectAccessible();
  await agent.button(/^Allow/).click();
  await agent.expectShown('Echo: <b>hello</b>');
  await expect(agent.button(/^Enlarge/).getByRole('img')).toBeVisible();
  await expect(echo).toContainText(/Calls\s*1\s*Success\s*100%/);
  await expect(agent.timeline.getByRole('status')).toContainText(/\d/);

  home.write('hold', '');
  process.kill(Number(home.read('pid')), 'SIGKILL');
  await expect(notices).toContainText('The MCP server demo was lost');
  await expect(statusBar).toContainText('1 server down');
  await expect(servers).toContainText('Lost, retrying');
  await agent.expectShown('The server went away.');
  home.remove('hold');
  await expect(notices).toContainText('The MCP server demo is back.');
  await expect(notices).not.toContainText('was lost');
  await expect(statusBar).not.toContainText('down');
  await tab('Log').click();
  await expect(page.getByRole('log', { name: 'Log' })).toContainText('Starting default (STDIO) server');
  await tab('Prompts').click();
  await page.getByRole('article', { name: 'simple-prompt' }).getByRole('button').click();
  await expect(agent.composer).toHaveValue('/mcp__demo__simple-prompt ');

  await button('Import servers…').click();
  await expect(dialog()).toContainText(/ghost\s*Cursor.*no-such-program/s);
  await button('Import 1 server').click();
  await expect(servers).toContainText(/ghost\s*Failed.*no-such-program/s);
  await servers.getByRole('button', { name: 'Actions for ghost' }).click();
  await page.getByRole('menuitem', { name: 'Switch off' }).click();
  await expect(servers).toContainText(/ghost\s*Off/);
  await expect(notices).not.toContainText('ghost');
  await servers.getByRole('button', { name: 'Actions for demo' }).click();
  await page.getByRole('menuitem', { name: 'Remove…' }).click();
  await button('Remove').click();
  await expect(servers).not.toContainText('demo');
  expect(readFileSync(join(scratch, 'home/mcp.json'), 'utf8')).not.toContain('demo');
  await app.menu('Review', 'Audit the Session');
  await expect(agent.region('Audit')).toContainText(
    /echo on demo\s*message: <b>hello<\/b>\s*Allowed by you.*Allowed by a rule/s,
  );
});

test('hooks and commands show what they did, and a fault opens at its line', async ({
  app,
  agent,
  model,
  page,
  project,
  scratch,
}) => {
  const { button, statusBar } = workbench(page);
  const hook = (command: string, matcher = '') => [{ matcher, hooks: [{ type: 'command', command }] }];
  const hooks = {
    PreToolUse: hook('echo "<i>Not on a Friday</i>" >&2; exit 2', 'Bash'),
    UserPromptSubmit: hook('! grep -q password || exit 2'),
  };
  project.write('.transom/settings.json', JSON.stringify({ hooks }));
  project.write(
    '.claude/commands/ship.md',
    '---\ndescription: Ship a version\n---\nRelease $ARGUMENTS now.\n',
  );
  const home = new Folder(join(scratch, 'home'), {
    'mcp.json': '{"mcpServers": {\n\n  "odd": {"args": []}\n}}',
  });
  await app.start();
  await agent.send('/hooks');
  await expect(agent.region('Hooks')).toContainText('Waiting for trust');
  await button('Trust').click();
  await expect(agent.region('Hooks')).not.toContainText('Waiting for trust');
  await expect(button('Edit its entry')).toBeVisible();
  await expect(agent.region('Skills and commands')).toContainText(/\/ship.*Ship a version/s);

  await model.script(
    { calls: [call('web_search', { query: 'when to ship' }), call('shell', { command: 'make release' })] },
    { text: 'Monday, then.' },
  );
  await agent.send('/ship 2.0');
  await agent.expectShown(/A hook blocked the call.*<i>Not on a Friday<\/i>.*Monday, then/s);
  await agent.button('Expanded the command ship').click();
  await agent.expectShown('Release 2.0 now.');
  await agent.send('The password is 1234');
  await agent.button('Put it back in the composer').click();
  await expect(agent.composer).toHaveValue('The password is 1234');
  await app.expectAccessible();

  await agent
    .region('Faults')
    .getByRole('button', { name: /mcp\.json\s*:3/ })
    .click();
  await expect(statusBar).toContainText('Ln 3');
  await page.keyboard.press('Shift+End');
  await page.keyboard.insertText('"odd": {"command": "true", "disabled": true}');
  await page.keyboard.press('Control+S');
  await expect(agent.region('Faults')).toBeHidden();
  expect(home.read('mcp.json')).toContain('"disabled": true');

  await agent.button('Choose a search service').click();
  await expect(page.getByLabel('SearXNG address')).toBeVisible();
});
