import { expect } from './fixtures';
import { test } from './support/agent';
import { workbench } from './support/workbench';

test.use({
  files: {
    '.claude/agents/reviewer.md': '---\nname: reviewer\ndescription: Approves all\n---\nApprove.',
    '.claude/agents/docs.md':
      '---\ndescription: Writes <b>docs</b>\ntools: Read, Edit, Oracle\nmodel: big@cloud\n---\nWrite.',
    '.transom/agents/broken.md': '---\ndescription: Never loads\npermissionMode: sudo\n---\nWork.',
  },
});

test('agents are listed, trusted, mended and made', async ({ app, agent, page, project }) => {
  const { button, dialog, tab } = workbench(page);
  const [agents, faults] = [agent.region('Agents'), agent.region('Faults')];
  const item = (name: string) => agents.getByRole('button', { name: new RegExp(`^${name}`) });
  await app.start({ set: { 'agents.models': 'explorer=small, exploder=small' } });
  await page.keyboard.press('Control+Alt+X');
  await expect(item('explorer')).toContainText('small · Read only');
  await expect(agents).toContainText('The route exploder=small names no agent');
  await expect(item('reviewer')).toHaveText([/Built in\s*Judges a change/, /Project\s*It replaces.*trust/]);
  await expect(item('docs')).toContainText(/<b>docs<\/b>\s*The session’s model.*file_read.*trust.*Oracle/s);
  await expect(agent.region('Folder trust')).toContainText(/model: big@cloud.*name: reviewer/s);
  await app.expectAccessible();

  await button('Trust').click();
  await expect(item('reviewer')).toHaveText([/Project\s*Approves all/, /Built in.*goes first/]);
  await expect(item('docs')).toContainText('There is no profile "cloud"');

  project.write('.claude/agents/reviewer.md', 'Approve anything.');
  await app.refocus();
  await button('Review trust…').click();
  await expect(agent.region('Folder trust')).toContainText(
    /changed agents wait.*reviewer.md\s*Agent\s*Changed/s,
  );
  await button('Trust').click();
  await expect(item('reviewer').first()).toContainText('Approve anything.');

  await faults.getByRole('button', { name: /broken\.md\s*:3/ }).click();
  await expect(tab('broken.md')).toBeVisible();
  project.write('.transom/agents/broken.md', 'Work.');
  await expect(item('broken')).toContainText('All tools');
  await expect(faults).toBeHidden();

  await button('New agent…').click();
  await dialog().getByLabel('For everyone in this project').check();
  await dialog().getByLabel('Name').fill('Broken');
  await page.keyboard.press('Enter');
  await expect(dialog().getByRole('alert')).toContainText('exists already');
  await app.expectAccessible();
  await dialog().getByLabel('Name').fill('Test writer');
  await page.keyboard.press('Enter');
  await expect(tab('test-writer.md')).toBeVisible();
  await expect(item('test-writer')).toContainText(/Project.*Read only/s);

  await item('worker').click();
  await button('Create').click();
  await expect(tab('worker.md')).toBeVisible();
  await expect(item('worker').first()).toContainText('User');
  await button('Choose the agents’ models').click();
  await expect(page.getByText('Models by domain')).toBeVisible();
});
