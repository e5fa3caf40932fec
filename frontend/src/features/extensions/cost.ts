import type { ToolReport } from '$lib/backend';
import { formatTokens } from '$lib/format';
import { t } from '$lib/i18n';

/** What the tools cost against what they would if all were sent: a server's tools, or else all. */
export function costInWords({ tools, prefixTokens }: ToolReport, server?: string): string {
  const own = tools.filter((tool) => !tool.denied && (!server || tool.server === server));
  const sum = (native: boolean): number =>
    own.reduce((total, tool) => total + (tool.native === native ? tool.tokens : 0), 0);
  const sent = server ? sum(true) : prefixTokens;
  const amounts = { sent: formatTokens(sent), all: formatTokens(sent + sum(false)) };
  return sent === 0
    ? t('A request holds only the server’s name. Sending all its tools would take {all} tokens.', amounts)
    : t('Tools take {sent} tokens of a request. Sending them all would take {all}.', amounts);
}
