import { mount, unmount } from 'svelte';
import Markdown from '$lib/markdown/Markdown.svelte';

/** A server's Markdown for one of the editor's tooltips, through the renderer that runs and fetches nothing. */
export function markdownElement(text: string): { dom: HTMLElement; destroy: () => void } {
  const dom = document.createElement('div');
  dom.className = 'cm-documentation';
  const component = mount(Markdown, { target: dom, props: { text } });
  return { dom, destroy: () => void unmount(component) };
}
