import DOMPurify from 'dompurify';
import { Marked } from 'marked';
import { parentOf } from '$lib/paths';

export const checkbox = ({ checked }: { checked: boolean }): string => (checked ? '☑ ' : '☐ ');
const markdown = new Marked({ renderer: { checkbox } });
const frontMatter = /^---\n([\w#][^]*?)\n---(?=\n|$)/;

const allowed = {
  ALLOWED_TAGS:
    `a b blockquote br code dd del details div dl dt em h1 h2 h3 h4 h5 h6 hr i img ins kbd li ol p pre
    s span strong sub summary sup table tbody td tfoot th thead tr ul`.split(/\s+/),
  ALLOWED_ATTR: 'align alt class colspan height href open rowspan src start title width'.split(' '),
  ALLOW_DATA_ATTR: false,
  ALLOW_ARIA_ATTR: false,
};

export function renderMarkdown(text: string): DocumentFragment {
  return sanitized(markdown.parse(text.replace(frontMatter, '````yaml\n$1\n````'), { async: false }));
}

/**
 * A document's nodes, which can neither run nor fetch anything. What an image or a link
 * names is in `data-address`, and a code block's language in `data-language`.
 */
export function sanitized(html: string): DocumentFragment {
  // The nodes belong to an inert document until they are put in the page.
  const nodes = DOMPurify.sanitize(html, { ...allowed, RETURN_DOM_FRAGMENT: true }) ?? new DocumentFragment();
  for (const element of nodes.querySelectorAll<HTMLElement>('*')) {
    const address = element.getAttribute(element.tagName === 'IMG' ? 'src' : 'href');
    const language = /^language-(\S+)/.exec(element.className)?.[1];
    for (const name of ['src', 'href', 'class']) element.removeAttribute(name);
    if (address) element.dataset.address = address;
    if (language) element.dataset.language = language;
  }
  return nodes;
}

export type Destination = { web: string } | { path: string; fragment: string };

function decoded(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

/** Where an address in the file at `from` leads. One that leaves the project, other than for the web, leads nowhere. */
export function destinationOf(address: string, from: string): Destination | undefined {
  if (/^(https?:\/\/|mailto:)/i.test(address)) return { web: address };
  if (/^([a-z][\w+.-]*:|\/\/)/i.test(address)) return undefined;
  const [, name = '', fragment = ''] = /^([^?#]*)[^#]*#?([^]*)/.exec(address) ?? [];
  if (!name) return { path: from, fragment: decoded(fragment) };
  const parts: string[] = [];
  for (const part of `${name.startsWith('/') ? '' : parentOf(from)}/${decoded(name)}`.split(/[/\\]/)) {
    if (part === '..' && parts.pop() === undefined) return undefined;
    if (!['', '.', '..'].includes(part)) parts.push(part);
  }
  if (parts.length === 0 || /^(~$|[a-z]:)/i.test(parts[0] ?? '')) return undefined;
  return { path: parts.join('/'), fragment: decoded(fragment) };
}

/** The heading that a link's fragment names, by GitHub's rule. */
export function headingNamed(page: ParentNode, fragment: string): Element | undefined {
  const seen = new Map<string, number>();
  return [...page.querySelectorAll('h1, h2, h3, h4, h5, h6')].find(({ textContent }) => {
    const slug = textContent
      .trim()
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, '')
      .replaceAll(' ', '-');
    const earlier = seen.get(slug) ?? 0;
    seen.set(slug, earlier + 1);
    return (earlier ? `${slug}-${earlier}` : slug) === fragment.toLowerCase();
  });
}
