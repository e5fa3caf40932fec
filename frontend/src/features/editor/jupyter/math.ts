import katex from 'katex';
import styles from 'katex/dist/katex.min.css?raw';

// MathML needs no fonts, but WebKit drops its accents. Of KaTeX's three formats, only the smallest is shipped.
const fonts = import.meta.glob<string>('/node_modules/katex/dist/fonts/*.woff2', {
  eager: true,
  exhaustive: true,
  import: 'default',
  query: '?url&no-inline',
});
const textContent = styles.replace(
  /src:url\((fonts\/[\w-]+\.woff2)\)[^;}]*/g,
  (_, font: string) => `src:url(${fonts[`/node_modules/katex/dist/${font}`]})`,
);
document.head.append(Object.assign(document.createElement('style'), { textContent }));

/** Puts a formula in place of its TeX. What can't be typeset stays as code. */
export function typesetFormula(code: HTMLElement): void {
  const formula = document.createElement('span');
  const displayMode = code.dataset.language === 'math-display';
  try {
    katex.render(code.textContent, formula, { displayMode, strict: false, maxSize: 20 });
    code.replaceWith(formula);
  } catch (reason) {
    code.title = String(reason);
  }
}
