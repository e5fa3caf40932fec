// Reads the page's source for the messages that it translates, and for text that it forgot to.
import { parse } from 'svelte/compiler';
import ts from 'typescript';

export interface Scan {
  messages: string[];
  /** Each as "line: text". */
  untranslated: string[];
}

const translators = new Set(['t', 'rich']);
const shownAs =
  /^(aria-(label|description|valuetext|roledescription)|alt|placeholder|title|label|detail|description|hint|choices)$/;
const prose = /(^|\s)[A-Z][a-z’]+ [a-zA-Z]|[a-z]{2} [a-z’]+[.?…](\s|$)/;
const word = /[A-Za-z]{2}/;
/** On the line or the one before it, with the reason after the colon. */
const exemption = 'Not translated:';

class Scanner implements Scan {
  messages: string[] = [];
  untranslated: string[] = [];

  constructor(readonly source: string) {}

  flag(text: string, at: number): void {
    const line = this.source.slice(0, at).split('\n').length;
    const near = this.source.split('\n').slice(Math.max(line - 2, 0), line);
    if (text.trim() !== 'Transom' && !near.some((each) => each.includes(exemption)))
      this.untranslated.push(`${line}: ${text.trim()}`);
  }

  /** `shown` says that the code's value goes on screen. */
  code(start: number, end: number, shown: boolean): void {
    const text = this.source.slice(start, end);
    const file = ts.createSourceFile('code.ts', text, ts.ScriptTarget.Latest, true);
    const visit = (node: ts.Node, isShown: boolean): void => {
      const at = start + node.getStart();
      if (ts.isImportDeclaration(node) || ts.isTypeNode(node)) return;
      // The key of a translation is only looked up.
      if (ts.isPropertyAssignment(node) && node.initializer.getText().startsWith('t('))
        return visit(node.initializer, false);
      if (ts.isCallExpression(node) && translators.has(node.expression.getText())) {
        const [message, ...rest] = node.arguments;
        if (message && ts.isStringLiteralLike(message)) this.messages.push(message.text);
        else this.flag(`${node.getText()} needs a literal`, at);
        for (const each of rest) visit(each, false);
        return;
      }
      const literal = literalText(node);
      if (literal && (isShown ? word : prose).test(literal)) this.flag(literal, at);
      node.forEachChild((child) => visit(child, reaches(node, child, isShown)));
    };
    visit(file, shown);
  }

  markup(node: unknown, shown: boolean): void {
    if (typeof node !== 'object' || node === null) return;
    const { type = '', name = '', data = '', start = 0, end = 0 } = node as MarkupNode;
    if (type === 'Text') {
      if (shown && word.test(data)) this.flag(data, start + data.search(/\S/));
    } else if (/Expression$|^(Template)?Literal$|^Program$|^VariableDeclaration$/.test(type)) {
      this.code(start, end, shown && type !== 'Program');
    } else {
      for (const [key, child] of Object.entries(node))
        this.markup(child, isShownChild(node, type, name, key, shown));
    }
  }
}

interface MarkupNode {
  type?: string;
  name?: string;
  data?: string;
  start?: number;
  end?: number;
}

function isShownChild(node: object, type: string, name: string, key: string, shown: boolean): boolean {
  if (type === 'Attribute') return shownAs.test(name);
  if (key === 'fragment') return !['code', 'kbd'].includes(name);
  if (['consequent', 'alternate', 'body', 'fallback', 'pending', 'then', 'catch'].includes(key)) return true;
  return shown && (Array.isArray(node) || type === 'Fragment' || type === 'ExpressionTag');
}

function literalText(node: ts.Node): string | undefined {
  if (ts.isStringLiteralLike(node)) return node.text;
  if (ts.isTemplateExpression(node))
    return [node.head, ...node.templateSpans.map(({ literal }) => literal)].map(({ text }) => text).join('_');
  return undefined;
}

/** Whether a child's value goes on screen. */
function reaches(parent: ts.Node, child: ts.Node, shown: boolean): boolean {
  if (ts.isPropertyAssignment(parent))
    return child === parent.initializer && shownAs.test(parent.name.getText());
  if (ts.isConditionalExpression(parent)) return shown && child !== parent.condition;
  if (ts.isBinaryExpression(parent))
    return shown && /^(\?\?|\|\||&&|\+)$/.test(parent.operatorToken.getText());
  return (
    shown &&
    [
      ts.isSourceFile,
      ts.isExpressionStatement,
      ts.isParenthesizedExpression,
      ts.isArrayLiteralExpression,
      ts.isTemplateExpression,
      ts.isTemplateSpan,
    ].some((is) => is(parent))
  );
}

export function scan(path: string, source: string): Scan {
  const scanner = new Scanner(source);
  if (path.endsWith('.svelte')) {
    const { module, instance, fragment } = parse(source, { modern: true });
    scanner.markup([module?.content, instance?.content, fragment], true);
  } else scanner.code(0, source.length, false);
  return scanner;
}
