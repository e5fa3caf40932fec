const piece = /\\([$}\\])|\$(\d+)|\$\{(\d+)(?::((?:\\.|\$\{[^}]*\}|[^\\}])*)|\|([^,|]*)[^}]*)?\}|([{}])/g;

/** Rewrites a snippet of the protocol for CodeMirror, which has no choices and no fields within fields. */
export function editorSnippet(snippet: string): string {
  return snippet.replace(
    piece,
    (...[, escaped, bare, number, inner, choice, brace]: (string | undefined)[]) => {
      const literal = escaped ?? brace;
      if (literal) return literal.replace(/[{}]/, '\\$&');
      const text = (inner ?? choice ?? '')
        .replace(/\$\{\d+:?([^}]*)\}|\$\d+/g, '$1')
        .replace(/\\([$}\\])/g, '$1');
      return `\${${bare ?? number}${text && `:${text.replace(/[{}]/g, '\\$&')}`}}`;
    },
  );
}
