import { mount } from 'svelte';
import { registerCommands } from '$features/workbench/commands';
import { lifecycle } from '$features/workbench/lifecycle.svelte';
import { paintFirst } from '$lib/firstPaint';
import App from './App.svelte';

registerCommands();
// The theme and the layout are known before anything is drawn.
paintFirst(lifecycle.start().then(() => mount(App, { target: document.body })));
