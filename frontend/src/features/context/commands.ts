import Layers from '@lucide/svelte/icons/layers';
import { tabs } from '$features/editor/tabs.svelte';
import { session } from '$features/session/session.svelte';
import { inMenu } from '$lib/commands.svelte';
import ContextTab from './ContextTab.svelte';
import { editNotebook } from './editing';
import { inspector } from './inspector.svelte';

function open(): void {
  tabs.openView({ id: 'context', title: 'Context', icon: Layers, component: ContextTab, props: {} });
}

function preview(): void {
  inspector.preview();
  open();
}

const shared = { group: 'context', enabled: () => session.id !== '' };

export const contextCommands = inMenu('Agent', [
  { id: 'context.open', title: 'Inspect the Context', shortcut: 'Mod+Shift+KeyY', ...shared, run: open },
  { id: 'context.preview', title: 'Preview the Next Request', ...shared, run: preview },
  { id: 'context.notebook', title: 'Edit the Notebook…', ...shared, run: editNotebook },
]);
