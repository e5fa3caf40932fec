import type { ILink, Terminal } from '@xterm/xterm';
import { tabs } from '$features/editor/tabs.svelte';
import { backend, openLink } from '$lib/backend';
import { t } from '$lib/i18n';
import { notices } from '$lib/notices.svelte';
import { shortcutLabel } from '$lib/shortcut';
import { lineAround } from './lines';
import { findLinks, overlap, type Link } from './links';

/** How far up the last link is looked for. */
const mostRowsBack = 200;

/** Keeps the web links and the files that exist, under the paths that the editor knows them by. */
async function confirmed(id: string, links: Link[]): Promise<Link[]> {
  const printed = links.map(({ path }) => path ?? '');
  const files = printed.some(Boolean) ? await backend.terminal.Locate(id, printed) : [];
  const kept: Link[] = [];
  links.forEach((link, index) => {
    const path = files[index];
    if (kept.some((better) => overlap(better, link))) return;
    if (link.url !== undefined) kept.push(link);
    else if (path) kept.push({ ...link, path });
  });
  return kept;
}

function follow(link: Link): Promise<void> {
  if (link.url !== undefined) return openLink(link.url);
  return tabs.openFile(link.path, link.line, { column: link.column });
}

export function makeLinksClickable(terminal: Terminal, id: string): void {
  const hint = (title: string): void => terminal.element?.setAttribute('title', title);
  const leave = (): void => terminal.element?.removeAttribute('title');
  const hover = (target: string): void =>
    hint(t('Open {target} ({key}+click)', { target, key: shortcutLabel('Mod+').replace('+', '') }));
  // A plain click only takes the focus or begins a selection.
  const activate = (event: MouseEvent, link: Link): void => {
    if (event.ctrlKey || event.metaKey) follow(link).catch(notices.report);
  };

  // A program's own links may show any text, so the hint gives the address.
  terminal.options.linkHandler = {
    activate: (event, url) => activate(event, { start: 0, end: 0, url }),
    hover: (_, url) => hover(url),
    leave,
  };
  terminal.registerLinkProvider({
    provideLinks(row, provide) {
      const { text, cells } = lineAround(terminal.buffer.active, row - 1);
      const clickable = (link: Link): ILink[] => {
        const [start, end] = [cells[link.start], cells[link.end - 1]];
        if (!start || !end) return [];
        const target = link.url ?? link.path;
        const handlers = { hover: () => hover(target), leave };
        return [{ range: { start, end }, text: target, activate: (e) => activate(e, link), ...handlers }];
      };
      confirmed(id, findLinks(text)).then(
        (links) => provide(links.flatMap(clickable)),
        () => provide([]),
      );
    },
  });
}

/** The keyboard's way to a link. */
export async function openLastLink(terminal: Terminal, id: string): Promise<void> {
  const buffer = terminal.buffer.active;
  const last = buffer.baseY + buffer.cursorY;
  for (let row = last; row >= Math.max(last - mostRowsBack, 0); row--) {
    if (buffer.getLine(row)?.isWrapped) continue;
    const link = (await confirmed(id, findLinks(lineAround(buffer, row).text))).at(-1);
    if (link) return follow(link);
  }
  throw new Error(t('The latest output names no file or web address.'));
}
