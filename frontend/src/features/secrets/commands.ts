import { mount, unmount } from 'svelte';
import { session } from '$features/session/session.svelte';
import { commands } from '$lib/commands.svelte';
import { t } from '$lib/i18n';
import RedactDialog from './RedactDialog.svelte';

/** A text field's selection is not the document's in every browser. */
function selectedText(): string {
  const field = document.activeElement;
  const inField =
    field instanceof HTMLTextAreaElement ? field.value.slice(field.selectionStart, field.selectionEnd) : '';
  return (inField || (getSelection()?.toString() ?? '')).trim();
}

/** The dialog stands apart from the row that opened it, which the redaction draws anew. */
function openDialog(): void {
  const dialog = mount(RedactDialog, {
    target: document.body,
    props: { sessionId: session.id, selected: selectedText(), onclose: () => void unmount(dialog) },
  });
}

export function registerSecretCommands(): void {
  commands.register({
    id: 'agent.redact',
    title: t('Redact a Secret…'),
    menu: 'Agent',
    group: 'secrets',
    enabled: () => session.transcript.entries.length > 0,
    run: openDialog,
  });
}
