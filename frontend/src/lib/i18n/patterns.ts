// Go's format strings, made ready for matching.
import type { Catalog } from '.';

export interface Pattern {
  /** The text around the values, so one more than there are values. */
  literals: string[];
  /** For each value: d for a number, q for a quotation, s or w for any text. */
  verbs: string[];
  translation: string;
  /** How much of a text it accounts for. */
  weight: number;
}

/** What is left of the work that one text may take. */
export interface Budget {
  steps: number;
}

const wordsOf = (text: string): string[] => text.toLowerCase().match(/[a-z]+/g) ?? [];

/** The formats that have values, each under its longest word. */
export class PatternIndex {
  readonly #byWord = new Map<string, Pattern[]>();

  constructor(catalog: Catalog) {
    for (const [format, translation] of Object.entries(catalog)) {
      const parts = format.split(/%([dqsw])/);
      if (parts.length === 1 || !translation) continue;
      const literals = parts.filter((_, at) => at % 2 === 0).map((text) => text.replaceAll('%%', '%'));
      const verbs = parts.filter((_, at) => at % 2 === 1);
      const word = wordsOf(literals.join(' ')).reduce((a, b) => (b.length > a.length ? b : a), '');
      const pattern = { literals, verbs, translation, weight: literals.join('').length };
      this.#byWord.set(word, [...(this.#byWord.get(word) ?? []), pattern]);
    }
  }

  /** The patterns that may fit the text or a part of it. */
  candidates(text: string): Pattern[] {
    return ['', ...new Set(wordsOf(text))].flatMap((word) => this.#byWord.get(word) ?? []);
  }
}

function fits(verb: string | undefined, value: string): boolean {
  if (verb === 'd') return /^-?\d[\d.e+]*$/.test(value);
  return verb === 'q' ? /^(?:"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.\w*)')$/u.test(value) : value !== '';
}

/** Each way in which the text is the pattern with values put in. */
export function* readings({ literals, verbs }: Pattern, text: string, budget: Budget): Generator<string[]> {
  const [opening = '', closing = ''] = [literals[0], literals.at(-1)];
  if (!text.startsWith(opening) || !text.endsWith(closing)) return;
  const inner = text.slice(opening.length, text.length - closing.length);

  function* from(start: number, values: string[]): Generator<string[]> {
    const verb = verbs[values.length];
    if (values.length === verbs.length - 1) {
      if (fits(verb, inner.slice(start))) yield [...values, inner.slice(start)];
      return;
    }
    const next = literals[values.length + 1] ?? '';
    let end = inner.indexOf(next, start);
    for (; end >= 0 && budget.steps-- > 0; end = inner.indexOf(next, end + 1)) {
      const value = inner.slice(start, end);
      if (fits(verb, value)) yield* from(end + next.length, [...values, value]);
    }
  }
  yield* from(0, []);
}
