import { type ComponentProps, mount, unmount } from 'svelte';
import { backend, type Compaction } from '$lib/backend';
import { t } from '$lib/i18n';
import EditDialog from './EditDialog.svelte';
import { inspector } from './inspector.svelte';

/** The dialog stands apart from the row that opened it, which a run can take off the screen at any time. */
function edit(props: Omit<ComponentProps<typeof EditDialog>, 'onclose'>): void {
  const dialog = mount(EditDialog, {
    target: document.body,
    props: { ...props, onclose: () => void unmount(dialog) },
  });
}

export function editNotebook(): void {
  const { id, transcript } = inspector;
  edit({
    title: t('Notebook'),
    description: t('The agent’s notes, which it sees at every step and may rewrite.'),
    current: () => transcript.notebook,
    save: (text) => backend.agent.EditNotebook(id, text),
  });
}

export function editSummary({ eventId, detailed = '' }: Compaction): void {
  const { id } = inspector;
  edit({
    title: t('Detailed summary'),
    description: t('The model reads this in place of the archived history.'),
    current: () => detailed,
    save: (text) => backend.agent.EditContext(id, { edit: 'summary', target: eventId, text }),
  });
}

export function editModule(name: string, sent: string): void {
  const { id, transcript } = inspector;
  edit({
    title: t('Module {name}', { name }),
    description: t('Replaces it in this session only, at the cost of one cache miss. Empty text resets it.'),
    current: () => transcript.modules[name] || sent,
    save: (text) => backend.agent.EditContext(id, { edit: 'module', name, text }),
  });
}
