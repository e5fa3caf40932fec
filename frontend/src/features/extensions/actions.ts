import { backend, openLink, type ServerSummary } from '$lib/backend';
import { commands } from '$lib/commands.svelte';
import { confirmation } from '$lib/confirmation.svelte';
import { t } from '$lib/i18n';
import { notices } from '$lib/notices.svelte';
import type { MenuItem } from '$lib/ui/Menu.svelte';
import { servers } from './listings.svelte';
import { openAt } from './places';

async function signIn(name: string): Promise<void> {
  const address = await backend.extensions.BeginSignIn(name);
  if (!address) return;
  let waiting = true;
  const ended = backend.extensions.AwaitSignIn().finally(() => {
    if (waiting) confirmation.answer();
    waiting = false;
  });
  ended.catch(notices.report);
  // A browser may block the first attempt as a pop-up, but not one that follows a click.
  while (waiting) {
    await openLink(address).catch(notices.report);
    const question = {
      title: t('Sign in to {name}', { name }),
      detail: t('Finish in your browser, at {host}. This closes by itself.', { host: new URL(address).host }),
      choices: [t('Open the page again')],
    };
    if (!waiting || (await confirmation.ask(question))) continue;
    if (waiting) void backend.extensions.CancelSignIn();
    waiting = false;
  }
}

async function remove({ name, file }: ServerSummary): Promise<void> {
  const sure = await confirmation.ask({
    title: t('Remove the server {name}?', { name }),
    detail: t('Its entry is deleted from {file}. Switching it off would keep the entry.', { file }),
    choices: [t('Remove')],
  });
  if (sure) await backend.extensions.Remove(name);
}

const restarting = ({ name }: ServerSummary): MenuItem => ({
  label: t('Restart'),
  run: () => backend.extensions.Restart(name),
});

const editing = ({ file, line }: ServerSummary): MenuItem => ({
  label: t('Edit its entry'),
  run: () => openAt(file, line),
});

const switching = ({ name, state }: ServerSummary): MenuItem => ({
  label: state === 'disabled' ? t('Switch on') : t('Switch off'),
  run: () => backend.extensions.SetEnabled(name, state === 'disabled'),
});

const signing = ({ name, signedIn, state }: ServerSummary): MenuItem =>
  signedIn && state !== 'needs_sign_in'
    ? { label: t('Sign out'), run: () => backend.extensions.SignOut(name) }
    : { label: t('Sign in…'), run: () => signIn(name) };

export function actionsFor(server: ServerSummary): MenuItem[] {
  const runs = server.state !== 'disabled' && server.state !== 'untrusted';
  return [
    ...(runs ? [restarting(server)] : []),
    ...(runs && server.transport !== 'stdio' ? [signing(server)] : []),
    switching(server),
    editing(server),
    { label: t('Remove…'), apart: true, run: () => remove(server) },
  ];
}

/** The way out of a state that does not pass by itself. */
export function remedyFor(server: ServerSummary): MenuItem | undefined {
  if (server.state === 'untrusted')
    return { label: t('Review trust…'), run: () => commands.run('trust.review') };
  if (server.state === 'needs_sign_in') return signing(server);
  if (server.state !== 'failed') return undefined;
  const broken = servers.value?.faults.some(({ message }) => server.error?.includes(message));
  return broken ? editing(server) : restarting(server);
}

export function perform({ run }: MenuItem): void {
  Promise.resolve().then(run).catch(notices.report);
}
