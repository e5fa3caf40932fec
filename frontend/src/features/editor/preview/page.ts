import { mount, unmount } from 'svelte';
import { backend } from '$lib/backend';
import { t } from '$lib/i18n';
import CodeBlock from '$lib/markdown/CodeBlock.svelte';
import { messageOf } from '$lib/notices.svelte';
import { destinationOf, renderMarkdown } from './render';

interface Block {
  html: string;
  element: HTMLElement;
  code: Record<string, unknown>[];
}

/** Keeps an element showing a Markdown file. Blocks that don't change stay, so that nothing flickers. */
export class Page {
  readonly #root: HTMLElement;
  readonly #path: string;
  readonly #render: typeof renderMarkdown;
  readonly #images = new Map<string, Promise<string>>();
  #blocks: Block[] = [];

  constructor(root: HTMLElement, path: string, render = renderMarkdown) {
    this.#render = render;
    this.#root = root;
    this.#path = path;
  }

  show(text: string): void {
    const unused = [...this.#blocks];
    const nodes = [...this.#render(text).childNodes].filter((node) => node.nodeValue?.trim() !== '');
    this.#blocks = nodes.map((node) => {
      const html = node instanceof Element ? node.outerHTML : ` ${node.nodeValue}`;
      const index = unused.findIndex((block) => block.html === html);
      return (index >= 0 && unused.splice(index, 1)[0]) || this.#build(node, html);
    });
    for (const { element, code } of unused) {
      element.remove();
      for (const component of code) void unmount(component);
    }
    let next = this.#root.firstChild;
    for (const { element } of this.#blocks)
      if (element === next) next = element.nextSibling;
      else this.#root.insertBefore(element, next);
  }

  /** Loads the images again that have changed on disk. */
  reload(changed: (path: string) => boolean): void {
    for (const path of this.#images.keys()) if (changed(path)) this.#images.delete(path);
    for (const image of this.#root.querySelectorAll('img')) this.#load(image);
  }

  #build(node: Node, html: string): Block {
    const element = document.createElement('div');
    element.append(node);
    for (const link of element.querySelectorAll<HTMLAnchorElement>('a[data-address]')) {
      const { address = '' } = link.dataset;
      // The title shows where a link leads, whatever its words claim.
      if (destinationOf(address, this.#path)) Object.assign(link, { href: '#', title: address });
    }
    for (const item of element.querySelectorAll('li'))
      item.classList.toggle('task', /^\s*[☑☐]/.test(item.textContent));
    for (const image of element.querySelectorAll('img')) this.#load(image);
    const code = [...element.querySelectorAll('pre')].map((pre) => {
      const target = document.createElement('div');
      const info = pre.querySelector('code')?.dataset.language ?? '';
      pre.replaceWith(target);
      return mount(CodeBlock, { target, props: { code: pre.textContent.replace(/\n$/, ''), info } });
    });
    return { html, element, code };
  }

  #load(image: HTMLImageElement): void {
    const { address = '' } = image.dataset;
    const destination = destinationOf(address, this.#path);
    const refuse = (reason: string): void => {
      const textContent = image.alt || address;
      image.replaceWith(
        Object.assign(document.createElement('span'), { className: 'absent', title: reason, textContent }),
      );
    };
    image.alt ||= '';
    if (/^data:image\//i.test(address)) image.src = address;
    else if (!destination || 'web' in destination)
      refuse(t('Images from outside the project are not loaded.'));
    else {
      const source = this.#images.get(destination.path) ?? backend.editor.Image(destination.path, true);
      this.#images.set(destination.path, source);
      source.then(
        (loaded) => image.src !== loaded && (image.src = loaded),
        (reason) => refuse(messageOf(reason)),
      );
    }
  }
}
