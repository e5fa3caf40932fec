import { call, expect } from './fixtures';
import { test } from './support/agent';

test.use({
  files: {
    '.claude/skills/ship/SKILL.md':
      '---\ndescription: Use when: releasing\nargument-hint: [version] [note]\nallowed-tools: Bash(touch:*)\n---\nRelease $ARGUMENTS after !`mkdir dist`',
  },
});

test('a skill is completed, expanded and given its rights', async ({ app, agent, model, page, project }) => {
  await model.script({ calls: [call('shell', { command: 'touch dist/tag' })] }, { text: 'Shipped.' });
  await app.start();
  await expect(agent.region('Folder trust')).toContainText(/Bash\(touch:\*\).*mkdir dist/s);
  await page.getByRole('button', { name: 'Trust', exact: true }).click();
  const options = page.getByRole('listbox', { name: 'Commands' }).getByRole('option');

  project.write('.claude/commands/git/ship-notes.md', 'Write the notes');
  await agent.composer.pressSequentially('/shi');
  await expect(options).toHaveText([
    /\/ship\s+Use when: releasing\s+Skill/,
    /\/git:ship-notes\s+Write the notes/,
  ]);
  await app.expectAccessible();
  await agent.composer.press('Enter');
  await expect(page.getByText('/ship [version] [note]')).toBeVisible();
  await agent.composer.pressSequentially('v2');
  await agent.composer.press('Enter');

  await expect(agent.permission).toContainText('mkdir dist');
  await agent.permission
    .getByRole('button', { name: /^Allow/ })
    .first()
    .click();
  await agent.expectShown('Shipped.');
  await agent.expectShown('/ship v2');
  await expect(agent.timeline).not.toContainText('Release v2');
  expect(project.read('dist/tag')).toBe('');
  expect((await model.requests())[0]?.messages.at(-1)?.text).toContain('Release v2 after');
});
