import { Marked, type TokenizerAndRendererExtension } from 'marked';
import { checkbox, sanitized } from '../preview/render';
import { imageIn } from './outputs';

const displayMath = /^(?:\$\$([^]+?)\$\$|(\\begin\{([a-z]+\*?)\}[^]+?\\end\{\3\}))/;
// As in Pandoc, "$5 and $6" is no formula.
const inlineMath = /^\$(?!\s)((?:\\.|[^\\$\n])+?)(?<!\s)\$(?!\d)/;

/** Keeps TeX from being read as Markdown. */
function math(level: 'block' | 'inline'): TokenizerAndRendererExtension {
  return {
    name: `${level}Math`,
    level,
    start: level === 'inline' ? (text) => /\$|\\begin\{/.exec(text)?.index : undefined,
    tokenizer(text) {
      const display = displayMath.exec(text);
      const found = display ?? (level === 'inline' ? inlineMath.exec(text) : null);
      if (!found) return undefined;
      return {
        type: `${level}Math`,
        raw: found[0],
        tex: found[1] ?? found[2],
        form: display ? 'display' : 'inline',
      };
    },
    renderer: ({ tex, form }) =>
      `<code class="language-math-${form}">${String(tex).replaceAll('&', '&amp;').replaceAll('<', '&lt;')}</code>`,
  };
}

const markdown = new Marked({ renderer: { checkbox }, extensions: [math('block'), math('inline')] });

/** A Markdown cell's nodes, with the images that it carries. */
export function renderCell(text: string, attachments: Record<string, unknown>): DocumentFragment {
  const nodes = sanitized(
    markdown.parse(text, { async: false }).replace(/(src=["']?)attachment:/g, '$1#attachment:'),
  );
  for (const [name, bundle] of Object.entries(attachments))
    for (const { dataset } of nodes.querySelectorAll('img'))
      if ([name, encodeURI(name)].some((each) => dataset.address === `#attachment:${each}`))
        dataset.address = imageIn(bundle)?.source ?? '';
  return nodes;
}

/** Whether HTML has anything to show once its scripts and frames are gone. */
export function showsSomething(html: string): boolean {
  const nodes = sanitized(html);
  return nodes.textContent.trim() !== '' || nodes.querySelector('img') !== null;
}

/** Turns the TeX under an element into formulas. */
export async function typeset(root: Element): Promise<void> {
  const formulas = root.querySelectorAll<HTMLElement>('code[data-language^="math-"]');
  if (formulas.length > 0) formulas.forEach((await import('./math')).typesetFormula);
}
