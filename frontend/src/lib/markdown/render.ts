import DOMPurify from 'dompurify';
import { Marked } from 'marked';
import type { Block } from './blocks';

const safeAddress = /^(?:https?:\/\/|mailto:)/i;

function escape(text: string): string {
  return text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

function link(address: string, html: string): string {
  // The title shows where a link leads, whatever its words claim.
  return safeAddress.test(address)
    ? `<a href="${escape(address)}" title="${escape(address)}">${html}</a>`
    : html;
}

const markdown = new Marked({
  renderer: {
    html: ({ text, block }) => (block ? `<p class="literal">${escape(text.trimEnd())}</p>` : escape(text)),
    // marked leaves the text after an inline <script> or <pre> unescaped.
    text: (token) => ('escaped' in token && token.escaped ? escape(token.text) : false),
    image: ({ href, text }) => link(href, escape(`[Image: ${text || href}]`)),
    link({ href, tokens }) {
      return link(href, this.parser.parseInline(tokens));
    },
    checkbox: ({ checked }) => (checked ? '☑ ' : '☐ '),
    code: ({ text, lang }) => `<pre title="${escape(lang ?? '')}">\n${escape(text)}</pre>`,
  },
});

// Configured once, since a long reply has hundreds of blocks.
const purifier = DOMPurify();
purifier.setConfig({
  ALLOWED_TAGS:
    'a blockquote br code del em h1 h2 h3 h4 h5 h6 hr li ol p pre strong table tbody td th thead tr ul'.split(
      ' ',
    ),
  ALLOWED_ATTR: ['align', 'class', 'href', 'start', 'title'],
  ADD_URI_SAFE_ATTR: ['align', 'start'],
  ALLOWED_URI_REGEXP: safeAddress,
  ALLOW_DATA_ATTR: false,
  ALLOW_ARIA_ATTR: false,
  RETURN_DOM_FRAGMENT: true,
});

/** Code becomes a `pre` whose title is its language. */
export function htmlOf(block: Block): string {
  return markdown.parser([block]);
}

/** The second line of defence: whatever the HTML holds, these nodes can neither run nor fetch anything. */
export function safeNodes(html: string): DocumentFragment {
  return purifier.sanitize(html, { RETURN_DOM_FRAGMENT: true }) ?? new DocumentFragment();
}
