import { commands } from '$lib/commands.svelte';
import { t } from '$lib/i18n';
import { said } from '$lib/i18n/said';
import { notices } from '$lib/notices.svelte';

/** The last notice about each server. */
const told = new Map<string, string>();

/** Takes down the complaint about a server that is no longer in trouble. */
export function withdraw(server: string): void {
  const stale = notices.all.find(({ message, action }) => !action && message === told.get(server));
  if (stale) notices.dismiss(stale.id);
}

/** Shows a notice of the backend's. One about a server takes the place of the one before, which no longer holds. */
export function tell(text: string): void {
  const [message, server] = [said(text), /^The MCP server (.+?) (?:was|is|did|keeps|needs) /.exec(text)?.[1]];
  if (server === undefined) return notices.report(message);
  withdraw(server);
  told.set(server, message);
  // Not translated: it tests Go's wording.
  if (!text.endsWith(' is back.')) notices.report(message);
  else notices.offer(message, { label: t('Show'), run: () => commands.run('extensions.servers') });
}
