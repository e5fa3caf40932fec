import type { Text } from '@codemirror/state';
import { tabs } from '$features/editor/tabs.svelte';
import { settings } from '$features/settings/settings.svelte';
import { trust } from '$features/trust/trust.svelte';
import { backend, onPush } from '$lib/backend';
import { coalesced } from '$lib/turns';
import { servers } from './servers.svelte';

const typingPauseMs = 150;

/** What the backend was told: the open files, and the text of those that are unsaved. */
let told: { paths?: string; unsaved: Record<string, Text | undefined> } = { unsaved: {} };

function openFiles(): { path: string; unsaved?: Text }[] {
  return tabs.files.flatMap(({ realPath: path, buffer, unsaved }) =>
    // No text is sent while no server could use it.
    buffer ? { path, unsaved: unsaved && mayRun(path) ? buffer.text : undefined } : [],
  );
}

function mayRun(path: string): boolean {
  return ['starting', 'running', 'restarting'].includes(servers.of(path)?.state ?? '');
}

/** Resolves once the servers have the editor's text. Every question to a server comes after it. */
export const sendTexts = coalesced(async () => {
  const [files, before] = [openFiles(), told];
  const paths = files.map(({ path }) => path);
  if (before.paths !== paths.join('\0')) await backend.language.Hold(paths);
  before.paths = paths.join('\0');
  for (const { path, unsaved } of files) {
    const fresh = Object.hasOwn(before.unsaved, path) && before.unsaved[path] === unsaved;
    if (!fresh) await backend.language.Edit(path, unsaved?.toString() ?? null);
  }
  before.unsaved = Object.fromEntries(files.map(({ path, unsaved }) => [path, unsaved]));
});

/** Keeps the servers in step with the editor and the settings, for as long as the calling component lives. */
export function keepServersInStep(): void {
  // What failed is sent again before the next question, which then shows the failure.
  const send = (): void => void sendTexts().catch(() => undefined);
  const sendAll = (): void => {
    told = { unsaved: {} };
    send();
  };
  const setUp = $derived(
    [
      trust.now?.trusted,
      ...settings.all.filter(({ key }) => concernsServers(key)).map(({ value }) => value),
    ].join(),
  );

  $effect(() => {
    told = { unsaved: {} };
    return onPush('resync', sendAll);
  });
  $effect(() => {
    openFiles();
    const timer = setTimeout(send, typingPauseMs);
    return () => clearTimeout(timer);
  });
  $effect(() => {
    void setUp;
    backend.language.Reconfigure().catch(() => undefined);
  });
}

function concernsServers(key: string): boolean {
  return /^(language|sandbox)\.|^permission\.(mode|folders)$/.test(key);
}
