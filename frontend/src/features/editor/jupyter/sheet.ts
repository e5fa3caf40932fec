import { t } from '$lib/i18n';
import * as json from './json';
import { Writer, type CellType } from './writer';

export interface Cell {
  /** Stays the same while the cell is edited, moved or reloaded. */
  key: number;
  /** Its JSON. */
  raw: string;
  id: string;
  type: CellType;
  source: string;
  count?: number;
  outputs: unknown[];
  attachments: Record<string, unknown>;
}

/** A notebook's text, read as cells. `list.items` has the place of each. */
export interface Sheet {
  cells: Cell[];
  list: json.Container;
  writer: Writer;
  language: string;
  kernel: string;
  wantsIds: boolean;
}

/** What a blank file stands for. */
const empty = {
  cells: [],
  metadata: {
    kernelspec: { display_name: 'Python 3', language: 'python', name: 'python3' },
    language_info: { name: 'python' },
  },
  nbformat: 4,
  nbformat_minor: 5,
};

let lastKey = 0;

export function fieldsOf(value: unknown): Record<string, unknown> {
  return typeof value === 'object' && value !== null ? (value as Record<string, unknown>) : {};
}

/** A notebook holds a text as one string, or as a list of lines. */
export function textOf(value: unknown): string {
  return [value].flat().reduce<string>((text, line) => (typeof line === 'string' ? text + line : text), '');
}

function cellOf(value: unknown, raw: string, index: number): Omit<Cell, 'key'> {
  const { cell_type: type, id, source, execution_count: count, outputs, attachments } = fieldsOf(value);
  if (typeof type !== 'string' || [source ?? ''].flat().some((line) => typeof line !== 'string'))
    throw new Error(t('Cell {number} has no type, or its source is not text.', { number: index + 1 }));
  return {
    raw,
    id: textOf(id),
    type: type === 'code' || type === 'markdown' ? type : 'raw',
    source: textOf(source),
    count: typeof count === 'number' ? count : undefined,
    outputs: Array.isArray(outputs) ? outputs : [],
    attachments: fieldsOf(attachments),
  };
}

/** A cell carries on from the earlier one with its JSON, else its id, else its place. */
function carriedOn(fresh: Omit<Cell, 'key'>[], earlier: Cell[]): Cell[] {
  const left = new Set(earlier);
  const take = (cell: Cell | undefined) => (cell && left.delete(cell) ? cell : undefined);
  const byRaw = new Map(earlier.map((cell) => [cell.raw, cell]));
  const byId = new Map(earlier.flatMap((cell) => (cell.id ? [[cell.id, cell]] : [])));
  const inPlace = fresh.map(({ raw }, index) =>
    earlier[index]?.raw === raw ? take(earlier[index]) : undefined,
  );
  return fresh
    .map((cell, index) => ({
      cell,
      old: inPlace[index] ?? take(byRaw.get(cell.raw)) ?? take(byId.get(cell.id)),
    }))
    .map(({ cell, old }, index) =>
      old?.raw === cell.raw ? old : { ...cell, key: (old ?? take(earlier[index]))?.key ?? ++lastKey },
    );
}

/** Throws a SyntaxError for what is not JSON, and an Error that says why for what is no notebook. */
export function readSheet(stored: string, earlier: Cell[] = []): Sheet {
  const text = /\S/.test(stored) ? stored : `${JSON.stringify(empty, null, 1)}\n`;
  const { cells, metadata, nbformat = 4, nbformat_minor: minor } = fieldsOf(json.parseJson(text));
  if (nbformat !== 4)
    throw new Error(t('It is in nbformat {version}, and only 4 is read.', { version: String(nbformat) }));
  if (!Array.isArray(cells)) throw new Error(t('It has no list of cells.'));
  const root = json.containerAt(text);
  const list = json.containerAt(text, json.member(root, 'cells')?.value);
  const fresh = list.items.map((item, index) => cellOf(cells[index], json.valueOf(list, item), index));
  const kernel = fieldsOf(fieldsOf(metadata).kernelspec);
  return {
    cells: carriedOn(fresh, earlier),
    list,
    writer: new Writer(root),
    language: textOf(fieldsOf(fieldsOf(metadata).language_info).name) || textOf(kernel.language) || 'python',
    kernel: textOf(kernel.display_name),
    wantsIds: Number(minor) >= 5,
  };
}

/** The sheet after typing in a cell, worked out without reading all the others again. */
export function typedIn(sheet: Sheet, index: number, source: string): { sheet: Sheet; edit: json.Edit } {
  const { cells, list, writer } = sheet;
  const [cell, place] = [cells[index], list.items[index]];
  if (!cell || !place) throw new RangeError(String(index));
  const raw = writer.withSource(cell.raw, source);
  const { from, to, insert } = json.difference(cell.raw, raw);
  const edit = { from: place.from + from, to: place.from + to, insert };
  const moved = (at: number): number => (at > place.from ? at + raw.length - cell.raw.length : at);
  const items = list.items.map((item) => ({
    name: '',
    from: moved(item.from),
    value: moved(item.from),
    to: moved(item.to),
  }));
  const edited = { text: json.applied(list.text, edit), open: list.open, close: moved(list.close), items };
  return { sheet: { ...sheet, cells: cells.with(index, { ...cell, raw, source }), list: edited }, edit };
}

// Each of these returns the notebook's whole text after a change.

export function inserted({ cells, list, writer, wantsIds }: Sheet, index: number, type: CellType): string {
  const near = [...cells.slice(0, index).reverse(), ...cells.slice(index)];
  const like = near.find((cell) => cell.type === type) ?? near[0];
  const [random = 0] = crypto.getRandomValues(new Uint32Array(1));
  const cell = writer.newCell(
    type,
    wantsIds ? random.toString(16).padStart(8, '0') : undefined,
    like?.raw ?? '{}',
  );
  return json.applied(list.text, json.insertion(list, index, cell, writer.layout('cells')));
}

export function removed({ list }: Sheet, index: number): string {
  const place = list.items[index];
  return place ? json.applied(list.text, json.removal(list, place)) : list.text;
}

/** Swaps a cell with the one after it. */
export function swapped({ list }: Sheet, index: number): string {
  const [upper, lower] = [list.items[index], list.items[index + 1]];
  if (!upper || !lower) return list.text;
  const insert =
    json.valueOf(list, lower) + list.text.slice(upper.to, lower.from) + json.valueOf(list, upper);
  return json.applied(list.text, { from: upper.from, to: lower.to, insert });
}

export function retyped({ cells, list, writer }: Sheet, index: number, type: CellType): string {
  const [cell, place] = [cells[index], list.items[index]];
  if (!cell || !place || cell.type === type) return list.text;
  return json.applied(list.text, { ...place, insert: writer.withType(cell.raw, type) });
}
