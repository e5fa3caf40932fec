import * as json from './json';

export type CellType = 'code' | 'markdown' | 'raw';

/** How deep the lists and objects that are written lie. */
const depths = { cells: 2, cell: 3, source: 4 };

/** Writes the JSON of cells in the style of one file, and changes no more of it than it must. */
export class Writer {
  readonly #root: json.Layout;
  readonly #colon: string;
  readonly #escaped: RegExp[] = [];

  constructor(root: json.Container) {
    const { text, items } = root;
    this.#root = json.layoutOf(root, { first: '', between: ',', last: '' });
    this.#colon = /\s*:\s*$/.exec(text.slice(items[0]?.from, items[0]?.value))?.[0] ?? ':';
    // An escaped backslash before a "u" is no escape of a character.
    const uses = (escape: RegExp): boolean => escape.test(text) && escape.test(text.replaceAll('\\\\', ''));
    if (uses(/\\u(00[^0-7]|0[^0]|[^0])/) && !/[\x80-\uffff]/.test(text)) this.#escaped.push(/[\x80-\uffff]/g);
    if (uses(/\\u00(3[ceCE]|26)/) && !/[<>&]/.test(text)) this.#escaped.push(/[<>&]/g);
  }

  layout(of: keyof typeof depths): json.Layout {
    const indent = /\n(.*)$/.exec(this.#root.first)?.[1];
    if (indent === undefined) return { first: '', between: this.#root.between, last: '' };
    const first = `\n${indent.repeat(depths[of])}`;
    return { first, between: `,${first}`, last: `\n${indent.repeat(depths[of] - 1)}` };
  }

  /** An empty cell that is written like another, or as Jupyter would if `like` is '{}'. */
  newCell(type: CellType, id: string | undefined, like: string): string {
    const model = json.containerAt(like);
    const values = new Map(
      Object.entries({
        cell_type: `"${type}"`,
        ...(type === 'code' && { execution_count: 'null', outputs: '[]' }),
        ...(id && { id: `"${id}"` }),
        metadata: '{}',
        source: this.#source('', model),
      }),
    );
    const names = [...new Set(model.items.map(({ name }) => name))].filter((name) => values.has(name));
    const members = names.map((name) => `"${name}"${this.#colon}${values.get(name)}`);
    const cell = `{${json.joined(members, json.layoutOf(model, this.layout('cell')))}}`;
    return [...values].reduce((each, [name, value]) => this.#set(each, name, value), cell);
  }

  withSource(cell: string, source: string): string {
    return this.#set(cell, 'source', this.#source(source, json.containerAt(cell)));
  }

  withType(cell: string, type: CellType): string {
    const typed = this.#set(cell, 'cell_type', `"${type}"`);
    return type === 'code'
      ? without(this.#set(this.#set(typed, 'execution_count', 'null'), 'outputs', '[]'), 'attachments')
      : without(without(typed, 'execution_count'), 'outputs');
  }

  /** It takes the form of the source that a cell has, whose lines keep their spelling. */
  #source(text: string, cell: json.Container): string {
    const like = json.valueOf(cell, json.member(cell, 'source'));
    if (like.startsWith('"')) return this.#quote(text);
    const old = json.containerAt(like.startsWith('[') ? like : '[]');
    const spelt = new Map(
      old.items.map((item) => json.valueOf(old, item)).map((raw) => [JSON.parse(raw), raw]),
    );
    const lines = (text.match(/[^\n]*\n|[^\n]+/g) ?? []).map((line) => spelt.get(line) ?? this.#quote(line));
    return `[${json.joined(lines, json.layoutOf(old, this.layout('source')))}]`;
  }

  #quote(text: string): string {
    const escape = (unit: string): string => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;
    return this.#escaped.reduce((each, units) => each.replace(units, escape), JSON.stringify(text));
  }

  /** A new member goes in its place by the alphabet if the object is in that order, and else last. */
  #set(cell: string, name: string, insert: string): string {
    const object = json.containerAt(cell);
    const old = json.member(object, name);
    if (old) return json.applied(cell, { from: old.value, to: old.to, insert });
    const names = object.items.map((item) => item.name);
    const index =
      names.join() === names.toSorted().join() ? names.filter((each) => each < name).length : names.length;
    return json.applied(
      cell,
      json.insertion(object, index, `"${name}"${this.#colon}${insert}`, this.layout('cell')),
    );
  }
}

function without(cell: string, name: string): string {
  const object = json.containerAt(cell);
  const item = json.member(object, name);
  return item ? without(json.applied(cell, json.removal(object, item)), name) : cell;
}
