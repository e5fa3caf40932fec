import { afterEach, expect, it, vi } from 'vitest';
import { notices } from '$lib/notices.svelte';
import { tell } from './news';

const shown = () => notices.all.map(({ message }) => message);

afterEach(() => vi.useRealTimers());

it('folds broken entries into one notice, and lets go of those that the side view keeps', () => {
  vi.useFakeTimers();
  tell('.mcp.json:4: db: Give it a command.');
  expect(shown()).toEqual(['.mcp.json:4: db: Give it a command.']);
  tell('~/.claude/skills/a/SKILL.md:3: Mend its YAML.');
  tell('The MCP server db needs you to sign in.');
  tell('The disk is full.');
  expect(shown()).toEqual([
    '2 entries of your servers, skills or hooks can’t be used.',
    'The MCP server db needs you to sign in.',
    'The disk is full.',
  ]);
  vi.runAllTimers();
  tell('settings.json:8: Mend this matcher.');
  expect(shown()).toEqual(['The disk is full.', 'settings.json:8: Mend this matcher.']);
});
