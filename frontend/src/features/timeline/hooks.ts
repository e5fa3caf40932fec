import type { HookRan } from '$lib/backend';
import { t } from '$lib/i18n';

const occasions = new Map([
  ['PreToolUse', t('Before a call')],
  ['PostToolUse', t('After a call')],
  ['PostToolUseFailure', t('After a failed call')],
  ['UserPromptSubmit', t('On your message')],
  ['SessionStart', t('At the session’s start')],
  ['PreCompact', t('Before a compaction')],
  ['Stop', t('When the agent stops')],
  ['SubagentStart', t('When a sub-agent starts')],
  ['SubagentStop', t('When a sub-agent stops')],
]);

const blocks = new Map([
  ['PreToolUse', t('A hook blocked the call')],
  ['UserPromptSubmit', t('A hook blocked your message')],
  ['PreCompact', t('A hook blocked the compaction')],
  ['Stop', t('A hook kept the agent going')],
  ['SubagentStop', t('A hook kept the agent going')],
]);

/** When a hook runs, by Claude Code's name for that. */
export function occasionOf(event: string): string {
  return occasions.get(event) ?? event;
}

export function hasFailed({ outcome }: HookRan): boolean {
  return outcome === 'failed' || outcome === 'timed_out';
}

/** The weightiest thing that a hook did, or nothing if it just passed. */
export function deedOf(ran: HookRan): string {
  const { decision, outcome, event } = ran;
  if (decision === 'stop') return t('A hook stopped the run');
  if (decision === 'block') return blocks.get(event) ?? t('A hook objected');
  if (outcome === 'timed_out') return t('A hook timed out');
  if (outcome === 'failed') return t('A hook failed');
  if (ran.arguments) return t('A hook changed the arguments');
  if (decision === 'ask') return t('A hook left the call to you');
  if (decision === 'allow') return t('A hook allowed the call');
  if (ran.context) return t('A hook added context');
  return '';
}

export function isNotable(ran: HookRan): boolean {
  return Boolean(deedOf(ran) || ran.message);
}
