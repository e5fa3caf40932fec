import type { Basis, Block, CostBasis, Difference, LimitsObserved, WindowSource } from '$lib/backend';
import { formatCost, formatTokens } from '$lib/format';
import { language, t } from '$lib/i18n';
import { listOf } from '$lib/i18n/list';

export const basisWords: Record<Basis, string> = {
  reported: t('reported'),
  'reported+estimated': t('reported plus an estimate'),
  estimated: t('estimated'),
};

export const standingWords = {
  pinned: t('block|pinned'),
  dropped: t('block|dropped'),
  replaced: t('block|replaced'),
};

const reductions = new Map([
  ['dropped', standingWords.dropped],
  ['snipped', t('block|snipped')],
  ['unchanged', t('block|unchanged')],
  ['not sent', t('block|not sent')],
]);

const windowWords: Record<WindowSource, (n: number) => string> = {
  learned: (n) =>
    t('The window of {n, number} tokens is learned from a request that the provider refused.', { n }),
  setting: (n) => t('The window of {n, number} tokens is from your settings.', { n }),
  provider: (n) => t('The window of {n, number} tokens is from the provider’s list of models.', { n }),
  catalogue: (n) => t('The window of {n, number} tokens is from Transom’s catalogue of models.', { n }),
  assumed: (n) =>
    t('The window of {n, number} tokens is assumed, since this model is not known; set it in Settings.', {
      n,
    }),
};

export function describeReduction(how: string): string {
  return reductions.get(how) ?? how;
}

export function describeWindow({ window, source }: LimitsObserved): string {
  return windowWords[source](window);
}

/** "41k tokens". A figure that is shortened counts as thousands. */
export function describeTokens(tokens: number): string {
  return t('{amount} {n, plural, one {token} other {tokens}}', {
    amount: formatTokens(tokens),
    n: Math.min(tokens, 1000),
  });
}

export function describeCost({ cost, costBasis }: { cost: number; costBasis: CostBasis }): string {
  const values = { cost: cost > 0 ? formatCost(cost) : '$0' };
  if (costBasis === 'unknown') return cost > 0 ? t('at least {cost}', values) : t('cost unknown');
  return costBasis === 'priced' ? t('{cost} (at list prices)', values) : t('{cost} (reported)', values);
}

/** "3 blocks added, 1 changed". */
export function describeDifferences(differences: Difference[]): string {
  const amountOf = (kind: Difference['kind']): number =>
    differences.filter((each) => each.kind === kind).length;
  const [added, removed, changed] = [amountOf('added'), amountOf('removed'), amountOf('changed')];
  const parts = [
    added && t('{n, plural, one {# block} other {# blocks}} added', { n: added }),
    removed &&
      (added
        ? t('{n, number} removed', { n: removed })
        : t('{n, plural, one {# block} other {# blocks}} removed', { n: removed })),
    changed &&
      (added || removed
        ? t('{n, number} changed', { n: changed })
        : t('{n, plural, one {# block} other {# blocks}} changed', { n: changed })),
  ];
  return listOf(parts.filter((part) => part !== 0));
}

/** Most blocks cost a fraction of a cent, so they get more places than a step does. */
export function formatBlockCost(dollars: number): string {
  if (dollars === 0) return '–';
  const figure = Math.max(dollars, 0.0001).toLocaleString(language, { minimumFractionDigits: 4 });
  return `${dollars < 0.0001 ? '<' : ''}$${figure}`;
}

const sections = new Map([
  ['project', t('The folder, the date and the permission mode')],
  ['directory', t('The open folders')],
  ['notebook', t('The agent’s notes')],
  ['skills', t('Skills that are new or in force')],
  ['mode', t('The mode and the active task')],
  ['todo', t('The task list')],
  ['knowledge', t('The rules, components and earlier tasks that bear on this work')],
  ['language', t('Which language to write in')],
  ['changed', t('Files that changed since they were read')],
  ['git', t('The working tree’s state')],
]);

/** What a section is, or the start of a block's text, where its label is one word, such as "You", and so tells little. */
export function excerptOf({ kind, name = '', label, text }: Block): string {
  if (kind === 'section') return sections.get(name) ?? '';
  return kind === 'message' && !label.includes(' ') ? text.slice(0, 160) : '';
}
