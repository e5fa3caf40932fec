import type { AgentInfo } from '$lib/backend';
import { t } from '$lib/i18n';
import { listOf } from '$lib/i18n/list';
import { shortPath } from './places';

const limits: Record<string, string> = {
  'read-only': t('Read only'),
  ask: t('Ask first'),
  edits: t('Asks before commands'),
};

// The built-in descriptions are English, and terse, since the model gets them with every request.
const purposes: Record<string, string> = {
  explorer: t('Finds and reads, and reports what it found'),
  worker: t('Makes one change and checks it'),
  reviewer: t('Judges a change against its criteria'),
  architect: t('Designs a change and plans its steps'),
  evaluator: t('Checks finished work against the request'),
};

export function purposeOf({ name, scope, description }: AgentInfo): string {
  return (scope === 'built-in' && purposes[name]) || description;
}

export function factsOf({ routedModel, mode }: AgentInfo): string[] {
  return [routedModel || t('The session’s model'), limits[mode ?? '']].flatMap((fact) => fact || []);
}

export function toolsOf({ tools, namedTools, withheld }: AgentInfo): string {
  const [names, others] = [namedTools.join(', '), withheld?.join(', ')];
  if (!tools) return others ? t('All tools but {others}', { others }) : t('All tools');
  if (!names) return t('No tools');
  return others ? t('Tools: {names}, but not {others}', { names, others }) : t('Tools: {names}', { names });
}

export function caveatsOf({ untrusted, hiddenBy, ignored }: AgentInfo): string[] {
  if (untrusted && hiddenBy) return [t('It replaces another agent, so it waits for trust.')];
  if (hiddenBy) return [t('{other} has the same name, and goes first.', { other: shortPath(hiddenBy) })];
  return [
    untrusted && t('Its choice of a model waits for trust.'),
    ignored?.length && t('Without effect here: {entries}', { entries: listOf(ignored) }),
  ].flatMap((caveat) => caveat || []);
}
