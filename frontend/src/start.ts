import { mount } from 'svelte';
import { registerCommands } from '$features/workbench/commands';
import { lifecycle } from '$features/workbench/lifecycle.svelte';
import App from './App.svelte';

registerCommands();
// The theme and the layout are known before anything is drawn.
void lifecycle.start().then(() => mount(App, { target: document.body }));
