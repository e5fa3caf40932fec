import { expect } from './fixtures';
import { test } from './support/agent';
import { workbench } from './support/workbench';

const path = '.transom/settings.json';

test.use({ files: { [path]: '{"llm.model": "<b>big</b>", "agent.autoContinueLimit": 12}' } });

test('a folder’s settings apply only while it is trusted, and a change asks again', async ({
  app,
  agent,
  page,
  project,
}) => {
  const { button } = workbench(page);
  const card = agent.region('Folder trust');
  const limit = page.getByRole('group', { name: 'agent.autoContinueLimit' }).getByRole('textbox');
  await app.start();
  await expect(card).toContainText('<b>big</b>');
  await app.expectAccessible();
  await button('Don’t trust').click();
  await expect(card).toBeHidden();

  await app.restart();
  await app.menu('View', 'Settings');
  await page.getByRole('radio', { name: 'Project' }).check();
  await expect(limit).not.toHaveValue('12');
  await expect(button('Restricted')).toBeVisible();
  await expect(card).toBeHidden();
  await button('Restricted').click();
  await expect(card).toBeFocused();
  await button('Trust').click();
  await expect(limit).toHaveValue('12');
  await expect(button('Restricted')).toBeHidden();
  await expect(page.getByRole('button', { name: 'Permission mode' })).toContainText('Ask first');

  project.write(path, '{"agent.autoContinueLimit": 13}');
  await app.refocus();
  await expect(card).toContainText(/still trust.*Changed.*13/s);
  await expect(limit).not.toHaveValue(/^1[23]$/);
  await app.expectAccessible();
  await card.getByRole('checkbox', { name: 'Auto mode' }).check();
  await button('Trust').click();
  await expect(limit).toHaveValue('13');
  await expect(page.getByRole('group', { name: 'permission.mode' })).toContainText('Project');
  await expect(page.getByRole('button', { name: 'Permission mode' })).toContainText('Auto');

  await button('Revoke trust').click();
  await expect(button('Restricted')).toBeVisible();
  await expect(limit).not.toHaveValue('13');
  await expect(page.getByRole('button', { name: 'Permission mode' })).toContainText('Ask first');
});

test('a broken settings file is named, and the demo asks nothing', async ({ app, agent, page, project }) => {
  project.write(path, '{"agent.autoContinueLimit": ');
  await app.start();
  await workbench(page).button('Trust').click();
  await expect(agent.region('Folder trust').getByRole('alert')).toContainText('JSON');
  await app.menu('Help', 'Try the Scripted Demo');
  await expect(page.getByText('Watch the agent work')).toBeVisible();
  await expect(workbench(page).statusBar).toContainText('Sandbox');
  await expect(agent.region('Folder trust')).toBeHidden();
});

test('the question folds away for one who goes on without an answer', async ({ app, agent, model, page }) => {
  const card = agent.region('Folder trust');
  await model.script({ text: 'Hello.' });
  await app.start();
  await expect(card).toBeVisible();
  await agent.send('Hi');
  await expect(card).toBeHidden();
  await workbench(page).button('Decide…').click();
  await expect(card).toBeFocused();
});
