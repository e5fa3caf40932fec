import { tabs } from '$features/editor/tabs.svelte';
import { settings } from '$features/settings/settings.svelte';
import { type Command, commands } from '$lib/commands.svelte';
import { t } from '$lib/i18n';
import { rewrites } from './open.svelte';
import { Rewrite } from './rewrite.svelte';

function current(): Rewrite | undefined {
  const buffer = tabs.active?.file?.buffer;
  return buffer && rewrites.get(buffer);
}

const inEditor = (): boolean =>
  tabs.active?.file?.buffer?.view?.dom.contains(document.activeElement) ?? false;

async function begin(): Promise<void> {
  if (!settings.modelReady) return commands.run('setup.open');
  const file = tabs.active?.file;
  const buffer = file?.buffer;
  if (!file || !buffer) return;
  const open = rewrites.get(buffer);
  if (open && (open.streaming || open.attempts.length > 0 || buffer.state.selection.main.empty))
    return open.reveal();
  open?.close();
  rewrites.set(buffer, new Rewrite(file, buffer));
}

export const rewriteCommands: Command[] = [
  {
    id: 'rewrite.selection',
    title: t('Rewrite Selection…'),
    menu: 'Agent',
    group: 'follow',
    shortcut: 'Mod+KeyK',
    when: inEditor,
    enabled: () => tabs.active?.file?.buffer?.state.readOnly === false && !tabs.active.seat?.cells,
    run: begin,
  },
  {
    id: 'rewrite.accept',
    title: t('Accept the Rewrite'),
    shortcut: 'Mod+Enter',
    when: () => inEditor() && current() !== undefined,
    enabled: () => current()?.acceptable ?? false,
    run: () => current()?.accept(),
  },
  {
    id: 'rewrite.cancel',
    title: t('Stop or Reject the Rewrite'),
    shortcut: 'Escape',
    // In the text itself, Escape belongs to the search, the completion and Vim.
    when: () => current()?.card.contains(document.activeElement) ?? false,
    enabled: () => current() !== undefined,
    run: () => (current()?.streaming ? current()?.stop() : current()?.close()),
  },
];
