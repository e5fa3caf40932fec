import Plug from '@lucide/svelte/icons/plug';
import Wrench from '@lucide/svelte/icons/wrench';
import { type Component, mount, unmount } from 'svelte';
import { tabs } from '$features/editor/tabs.svelte';
import { t } from '$lib/i18n';
import AddDialog from './AddDialog.svelte';
import AgentDialog from './AgentDialog.svelte';
import ImportDialog from './ImportDialog.svelte';
import ServerTab from './ServerTab.svelte';
import ToolTable from './ToolTable.svelte';

function show(dialog: Component<{ onclose: () => void }>): void {
  const shown = mount(dialog, { target: document.body, props: { onclose: () => void unmount(shown) } });
}

export const askToAdd = (): void => show(AddDialog);
export const askToImport = (): void => show(ImportDialog);

export function askForAgent(copyOf = ''): void {
  const props = { copyOf, onclose: () => void unmount(shown) };
  const shown = mount(AgentDialog, { target: document.body, props });
}

export function openServer(name: string): void {
  tabs.openView({ id: `server:${name}`, title: name, icon: Plug, component: ServerTab, props: { name } });
}

export function openTools(): void {
  tabs.openView({ id: 'tools', title: t('Tools'), icon: Wrench, component: ToolTable, props: {} });
}
