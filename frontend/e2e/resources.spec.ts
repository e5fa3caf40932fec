import { resolve } from 'node:path';
import { expect } from './fixtures';
import { test } from './support/agent';

const everything = resolve('node_modules/@modelcontextprotocol/server-everything/dist/index.js');
const demo = {
  command: 'sh',
  args: ['-c', `until test -e go; do sleep 0.05; done; exec node "${everything}" stdio`],
};
const features = 'demo:demo://resource/static/document/features.md';

test.use({ files: { '.mcp.json': JSON.stringify({ mcpServers: { demo } }) } });

test('a resource is awaited, completed, priced and sent', async ({ app, agent, model, page, project }) => {
  await model.script({ text: 'Both are read.' });
  await app.start();
  await page.getByRole('button', { name: 'Trust', exact: true }).click();
  const chips = page.getByRole('list', { name: 'Mentions' }).getByRole('listitem');
  const options = page.getByRole('listbox', { name: 'Things to mention' }).getByRole('option');

  await agent.composer.fill('Compare @demo:demo://resource/dynamic/text/7 with ');
  await expect(chips).toHaveText([/waiting for its server/]);
  await agent.composer.press('Enter');
  // A first click may reach the engine ahead of the message.
  const stopped = page.getByText('Not sent. The message was stopped');
  await expect(async () => {
    if (await stopped.isHidden())
      await page.getByRole('button', { name: 'Stop', exact: true }).click({ timeout: 500 });
    await expect(stopped).toBeVisible({ timeout: 500 });
  }).toPass();
  project.write('go', '');
  await expect(chips).toHaveText([/text\/7\s+\d+ tokens/]);

  await agent.composer.pressSequentially('@demo:');
  await expect(options.last()).toContainText('{resourceId}');
  await app.expectAccessible();
  await agent.composer.pressSequentially('feat');
  await agent.composer.press('Tab');
  await expect(chips).toHaveText([/text\/7/, /features.md\s+[\d.]+k? tokens/]);
  await agent.composer.press('Enter');
  await agent.expectShown('Both are read.');
  const sent = (await model.requests())[0]?.messages.at(-1)?.text;
  expect(sent).toContain('Resource 7');
  expect(sent).toContain(`kind="resource" name="${features}"`);
});
