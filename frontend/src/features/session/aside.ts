import type { Aside } from '$lib/backend';
import { formatCost, formatTokens } from '$lib/format';
import { t } from '$lib/i18n';

/** "gpt-5 · 1.2k in, 80 out · $0.004", with as much of that as is known. */
export function describeAside({ model, usage, cost }: Aside): string {
  const tokens = { input: formatTokens(usage.inputTokens), output: formatTokens(usage.outputTokens) };
  return [
    model,
    usage.inputTokens > 0 && t('{input} tokens in, {output} out', tokens),
    cost > 0 && formatCost(cost),
  ]
    .filter(Boolean)
    .join(' · ');
}
