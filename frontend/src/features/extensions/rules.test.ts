import { expect, it } from 'vitest';
import { rulingOn } from './rules';

const rules = {
  deny: ['mcp__db__drop*', 'shell(rm)'],
  ask: ['MCP__DB__Insert'],
  allow: ['mcp__db', 'mcp__db__drop_all', 'mcp__db__wipe'],
};

it.each([
  ['mcp__db', false, { verdict: 'allow', rule: 'mcp__db', own: true }],
  ['mcp__db__select', false, { verdict: 'allow', rule: 'mcp__db', own: false }],
  ['mcp__db__insert', false, { verdict: 'ask', rule: 'MCP__DB__Insert', own: true }],
  ['mcp__db__drop_all', false, { verdict: 'deny', rule: 'mcp__db__drop*', own: false }],
  ['mcp__db__update', true, undefined],
  ['mcp__db__wipe', true, { verdict: 'allow', rule: 'mcp__db__wipe', own: true }],
  ['mcp__dbx__select', false, undefined],
])('finds the rule for %s', (name, destructive, ruling) => {
  expect(rulingOn(rules, name, destructive)).toEqual(ruling);
});
