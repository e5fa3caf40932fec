import { commands } from '$lib/commands.svelte';
import { t } from '$lib/i18n';
import { said } from '$lib/i18n/said';
import { type Notice, notices } from '$lib/notices.svelte';

/** The last complaint about each server. */
const told = new Map<string, Notice['id']>();
/** The one notice about broken entries. */
let faults = { id: 0, count: 0 };

const show = (command: string) => ({ label: t('Show'), run: () => commands.run(command) });

/** Takes down the complaint about a server that is no longer in trouble. */
export function withdraw(server: string): void {
  notices.dismiss(told.get(server) ?? 0);
}

function tellFault(message: string): void {
  const count = notices.all.some(({ id }) => id === faults.id) ? faults.count + 1 : 1;
  const many = t(
    '{n, plural, one {# entry} other {# entries}} of your servers, skills or hooks can’t be used.',
    { n: count },
  );
  notices.dismiss(faults.id);
  faults = { count, id: notices.pointTo(count > 1 ? many : message, show('extensions.faults')) };
}

/** Shows a notice of the backend's. One about a server takes the place of the one before, which no longer holds. */
export function tell(text: string): void {
  // Not translated: it tests Go's wording.
  const [message, server] = [said(text), /^The MCP server (.+?) (?:was|is|did|keeps|needs) /.exec(text)?.[1]];
  if (server === undefined)
    return /\.(?:json|md):\d+: /i.test(text) ? tellFault(message) : notices.report(message);
  withdraw(server);
  // Not translated: it tests Go's wording.
  if (text.endsWith(' is back.')) notices.offer(message, show('extensions.servers'));
  else told.set(server, notices.pointTo(message, show('extensions.servers')));
}
