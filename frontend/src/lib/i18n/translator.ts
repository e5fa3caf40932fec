// Finds the reading of one of Go's lines that leaves the least of it in English.
import type { Catalog, Language } from '.';
import { type Budget, type Pattern, PatternIndex, readings } from './patterns';

interface Translation {
  text: string;
  /** How many characters of the original it accounts for. */
  weight: number;
}

const stepsForALine = 2000;
/** A pattern with less text of its own, such as "%s is %w", fits too much to be believed by itself. */
const tellingWeight = 12;
/** {1} is a value as it is, {+1} one to translate in turn, and {1|one|few|many} the word that follows a number. */
const place = /\{(\+?)(\d)(?:\|([^{}]*))?\}/g;
const sentenceEnd = /[a-z`)]\.$/;

const better = (a: Translation, b: Translation): Translation => (b.weight > a.weight ? b : a);
const unknown = (text: string): Translation => ({ text, weight: 0 });

/** Where a text can be cut after one of the marks, outside quotations. */
function cuts(text: string, marks: string): number[] {
  const found = text.matchAll(/"(?:[^"\\]|\\.)*"|“[^“”]*”|`[^`]*`|[.?!:] /g);
  return [...found].filter(([mark]) => marks.includes(mark.charAt(0))).map(({ index }) => index + 1);
}

function join(left: Translation, right: Translation): Translation {
  const space = /[。：？！]$/.test(left.text) ? '' : ' ';
  return { text: left.text + space + right.text, weight: left.weight + right.weight };
}

export class Translator {
  readonly #exact: Map<string, string>;
  readonly #index: PatternIndex;
  readonly #plurals: Intl.PluralRules;
  readonly #fullStop: string;

  // These hold for the line in hand.
  #patterns: Pattern[] = [];
  #budget: Budget = { steps: 0 };
  #known = new Map<string, Translation>();

  constructor(language: Language, catalog: Catalog) {
    this.#exact = new Map(Object.entries(catalog).map(([key, text]) => [key.replaceAll('%%', '%'), text]));
    this.#index = new PatternIndex(catalog);
    this.#plurals = new Intl.PluralRules(language);
    this.#fullStop = language === 'zh-CN' ? '。' : '.';
  }

  exact(text: string): string | undefined {
    return this.#exact.get(text) || undefined;
  }

  line(text: string): string {
    this.#patterns = this.#index.candidates(text);
    this.#budget = { steps: stepsForALine };
    this.#known.clear();
    return this.#sentences(text).text;
  }

  #sentences(text: string): Translation {
    const exact = this.exact(text);
    if (exact) return { text: exact, weight: text.length };
    let best = this.#known.get(text);
    if (best) return best;
    best = this.#message(text);
    // A label, such as "Ran make", has no full stop, and the rest of it is the user's.
    const isLabel = best.weight > 0 && !/[.?!]$/.test(text);
    for (const cut of isLabel ? [] : cuts(text, '.?!')) {
      if (this.#budget.steps-- <= 0) break;
      best = better(best, join(this.#message(text.slice(0, cut)), this.#sentences(text.slice(cut + 1))));
    }
    this.#known.set(text, best);
    return best;
  }

  /** Go makes a sentence of a phrase with a capital and a full stop, and puts a system's error after a colon. */
  #message(text: string): Translation {
    let best = this.#whole(text);
    if (best.weight > 0) return best;
    const phrase = text.replace(/\.$/, '');
    const lowered = phrase.charAt(0).toLowerCase() + phrase.slice(1);
    for (const variant of new Set(phrase.includes(' ') ? [phrase, lowered] : [])) {
      const found = variant === text ? best : this.#whole(variant);
      if (found.weight < tellingWeight) continue;
      const start = variant === phrase ? found.text.charAt(0) : found.text.charAt(0).toUpperCase();
      best = better(best, {
        ...found,
        text: start + found.text.slice(1) + (phrase === text ? '' : this.#fullStop),
      });
    }
    if (best.weight > 0) return best;
    for (const cut of cuts(text, ':')) {
      const rest = text.slice(cut + 1);
      if (this.#budget.steps-- <= 0 || !rest.includes(' ')) break;
      best = better(best, join(this.#whole(text.slice(0, cut)), this.#sentences(rest)));
    }
    return best;
  }

  #whole(text: string): Translation {
    const exact = this.exact(text);
    if (exact) return { text: exact, weight: text.length };
    let best = unknown(text);
    for (const pattern of this.#patterns) {
      for (const values of readings(pattern, text, this.#budget)) {
        if (this.#budget.steps-- <= 0) return best;
        best = better(best, this.#fill(pattern, values) ?? best);
      }
    }
    return best;
  }

  #fill({ translation, literals, weight: own }: Pattern, values: string[]): Translation | undefined {
    let weight = own;
    let doubtful = false;
    const text = translation.replace(place, (_, nested: string, number: string, forms?: string) => {
      const value = values[Number(number) - 1] ?? '';
      if (forms !== undefined) return this.#form(Number(value), forms.split('|'));
      if (!nested) {
        // "Run %s" is no reading of "Run it again."
        doubtful ||= Number(number) === values.length && literals.at(-1) === '' && sentenceEnd.test(value);
        return value;
      }
      const inner = this.#sentences(value);
      weight += inner.weight;
      doubtful ||= inner.weight === 0;
      return inner.text;
    });
    if (own >= tellingWeight) return { text, weight };
    // In "this is it.go was not saved", " is " belongs to the name, so such a pattern must lose to the one inside it.
    const mayBeName = weight > own && literals[0] === '' && translation.includes('{1}');
    return doubtful ? undefined : { text, weight: mayBeName ? weight - own - 1 : weight };
  }

  #form(amount: number, forms: string[]): string {
    // A fraction takes the same form as "few".
    const at = ['one', 'few', 'many'].indexOf(this.#plurals.select(amount));
    return forms[at < 0 ? 1 : at] ?? forms[0] ?? '';
  }
}
