import type { Basis, Block, CostBasis, LimitsObserved, WindowSource } from '$lib/backend';
import { formatCost, formatInteger } from '$lib/format';

export const basisWords: Record<Basis, string> = {
  reported: 'reported',
  'reported+estimated': 'reported plus an estimate',
  estimated: 'estimated',
};

const windowWords: Record<WindowSource, string> = {
  learned: 'learned from a request that the provider refused',
  setting: 'from your settings',
  provider: 'from the provider’s list of models',
  catalogue: 'from Transom’s catalogue of models',
  assumed: 'assumed, since this model is not known; set it in Settings',
};

export function describeWindow({ window, source }: LimitsObserved): string {
  return `The window of ${formatInteger(window)} tokens is ${windowWords[source]}.`;
}

export function describeCost({ cost, costBasis }: { cost: number; costBasis: CostBasis }): string {
  if (costBasis === 'unknown') return cost > 0 ? `at least ${formatCost(cost)}` : 'cost unknown';
  return `${cost > 0 ? formatCost(cost) : '$0'} (${costBasis === 'priced' ? 'at list prices' : 'reported'})`;
}

/** Most blocks cost a fraction of a cent, so they get more places than a step does. */
export function formatBlockCost(dollars: number): string {
  if (dollars === 0) return '–';
  return dollars < 0.0001 ? '<$0.0001' : `$${dollars.toFixed(4)}`;
}

/** The start of a block's text, where its label is one word, such as "You", and so tells little. */
export function excerptOf({ kind, label, text }: Block): string {
  return kind === 'message' && !label.includes(' ') ? text.slice(0, 160) : '';
}
