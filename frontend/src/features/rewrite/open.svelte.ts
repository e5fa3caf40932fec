import { SvelteMap } from 'svelte/reactivity';
import type { TextBuffer } from '$features/editor/buffer.svelte';
import type { Rewrite } from './rewrite.svelte';

/** A rewrite lasts while its tab is in the background. */
export const rewrites = new SvelteMap<TextBuffer, Rewrite>();
