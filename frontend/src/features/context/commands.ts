import Layers from '@lucide/svelte/icons/layers';
import { tabs } from '$features/editor/tabs.svelte';
import { session } from '$features/session/session.svelte';
import { inMenu } from '$lib/commands.svelte';
import { t } from '$lib/i18n';
import { editNotebook } from './editing';
import { inspector } from './inspector.svelte';

async function open(): Promise<void> {
  const { default: component } = await import('./ContextTab.svelte');
  tabs.openView({ id: 'context', title: t('Context'), icon: Layers, component, props: {} });
}

function preview(): Promise<void> {
  inspector.preview();
  return open();
}

const shared = { group: 'context', enabled: () => session.id !== '' };

export const contextCommands = inMenu('Agent', [
  { id: 'context.open', title: t('Inspect the Context'), shortcut: 'Mod+Shift+KeyY', ...shared, run: open },
  { id: 'context.preview', title: t('Preview the Next Request'), ...shared, run: preview },
  { id: 'context.notebook', title: t('Edit the Notebook…'), ...shared, run: editNotebook },
]);
