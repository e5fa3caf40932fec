import { type Component, mount, unmount } from 'svelte';
import { project } from '$features/project/project.svelte';
import { session } from '$features/session/session.svelte';
import { type Command, inMenu } from '$lib/commands.svelte';
import { t } from '$lib/i18n';
import ExportDialog from './ExportDialog.svelte';
import ImportDialog from './ImportDialog.svelte';

function show<Props extends object>(dialog: Component<Props & { onclose: () => void }>, props: Props): void {
  const shown = mount(dialog, {
    target: document.body,
    props: { ...props, onclose: () => void unmount(shown) },
  });
}

/** Asks for a format, and saves the session in it. */
export function exportSession(sessionId: string): void {
  show(ExportDialog, { sessionId });
}

export const transferCommands: Command[] = inMenu('File', [
  {
    id: 'session.import',
    title: t('Import Sessions…'),
    group: 'transfer',
    enabled: () => project.isOpen,
    run: () => show(ImportDialog, {}),
  },
  {
    id: 'session.export',
    title: t('Export Session…'),
    group: 'transfer',
    enabled: () => session.transcript.entries.length > 0,
    run: () => exportSession(session.id),
  },
]);
