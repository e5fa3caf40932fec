// The only code that knows whether the page runs in Wails or in a browser.
import { said } from '$lib/i18n/said';
import type { Push, PushKind, Services } from './generated';
import { httpTransport } from './http';
import { wailsTransport } from './wails';

export type * from './generated';

const desktop = wailsTransport();
const transport = desktop ?? httpTransport();

export const isDesktop = desktop !== undefined;

function translated(reason: unknown): never {
  if (reason instanceof Error) reason.message = said(reason.message);
  throw reason;
}

function service<Name extends keyof Services>(name: Name): Services[Name] {
  return new Proxy({} as Services[Name], {
    get:
      (_, method: string) =>
      (...args: unknown[]) =>
        transport.call(name, method, args).catch(translated),
  });
}

/** The Go services. A failed call rejects with an Error whose message is fit to show. */
export const backend = {
  agent: service('Agent'),
  sessions: service('Sessions'),
  project: service('Project'),
  settings: service('Settings'),
  window: service('Window'),
  undo: service('Undo'),
  safety: service('Safety'),
  git: service('Git'),
  transfer: service('Transfer'),
  images: service('Images'),
  find: service('Find'),
  files: service('Files'),
  editor: service('Editor'),
  terminal: service('Terminal'),
  language: service('Language'),
  composer: service('Composer'),
  extensions: service('Extensions'),
  agents: service('Agents'),
  worktrees: service('Worktrees'),
  contests: service('Contests'),
  tasks: service('Tasks'),
  knowledge: service('Knowledge'),
};

const listeners = new Set<(push: Push) => void>();
transport.listen((push) => {
  for (const listener of listeners) listener(push);
});

/** Calls `handler` for each push of one kind, until the returned function is called. */
export function onPush(kind: PushKind, handler: (push: Push) => void): () => void {
  const listener = (push: Push): void => {
    if (push.kind === kind) handler(push);
  };
  listeners.add(listener);
  return () => listeners.delete(listener);
}

/** Opens a web address outside the app. */
export async function openLink(address: string): Promise<void> {
  if (isDesktop) await backend.window.OpenLink(address);
  else window.open(address, '_blank', 'noopener,noreferrer');
}

/** The desktop window's web view does not let a page read the clipboard, so Wails does it. */
export function clipboardText(): Promise<string> {
  return window.runtime?.ClipboardGetText() ?? navigator.clipboard.readText();
}
