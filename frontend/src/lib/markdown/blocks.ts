import { Lexer, type Token } from 'marked';

/** A top-level piece of a document. Its identity is stable once the stream has moved past it. */
export type Block = Token;

/** More text can join the last block to the one before it, as "2" becomes "2. item". */
const unsettledBlocks = 2;

function lex(text: string): Token[] {
  try {
    return Lexer.lex(text);
  } catch {
    // Nesting deep enough to exhaust the stack.
    return [{ type: 'html', block: true, raw: text, text }];
  }
}

const isShown = (token: Token): boolean => token.type !== 'space' && token.type !== 'def';

export function splitBlocks(text: string): Block[] {
  return lex(text).filter(isShown);
}

/** Splits a text that only grows, and reads no more than its last blocks again. */
export class BlockStream {
  #settled: Block[] = [];
  #rest = '';
  #read = 0;

  update(text: string): Block[] {
    // A final CR may be half of a CRLF.
    const end = text.endsWith('\r') ? text.length - 1 : text.length;
    this.#rest += text.slice(this.#read, end).replace(/\r\n?/g, '\n');
    this.#read = end;

    const tokens = lex(this.#rest);
    const firstOpen = tokens.filter(isShown).at(-unsettledBlocks);
    const done = firstOpen ? tokens.slice(0, tokens.indexOf(firstOpen)) : [];
    const source = done.map((token) => token.raw).join('');
    if (this.#rest.startsWith(source)) {
      this.#rest = this.#rest.slice(source.length);
      this.#settled.push(...tokens.splice(0, done.length).filter(isShown));
    }
    return [...this.#settled, ...tokens.filter(isShown)];
  }
}
