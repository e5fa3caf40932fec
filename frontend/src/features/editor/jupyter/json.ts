// The places of things in valid JSON, and edits that keep to its layout.

export interface Edit {
  from: number;
  to: number;
  insert: string;
}

/** A list's element, or an object's member from its name on. Its value begins at `value`. */
export interface Item {
  name: string;
  from: number;
  value: number;
  to: number;
}

/** An object or a list in `text`, whose brackets are at `open` and `close`. */
export interface Container {
  text: string;
  open: number;
  close: number;
  items: Item[];
}

/** What stands before the first item, between two, and after the last. */
export interface Layout {
  first: string;
  between: string;
  last: string;
}

function endOfString(text: string, open: number): number {
  for (let at = text.indexOf('"', open + 1); at >= 0; at = text.indexOf('"', at + 1)) {
    let slashes = 0;
    while (text[at - 1 - slashes] === '\\') slashes++;
    if (slashes % 2 === 0) return at + 1;
  }
  return text.length;
}

/** JSON.parse, with the NaN and Infinity that Python writes read as null. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    const token = /"|NaN|-?Infinity/g;
    let [mended, kept] = ['', 0];
    for (let found; (found = token.exec(text));)
      if (found[0] === '"') token.lastIndex = endOfString(text, found.index);
      else [mended, kept] = [`${mended}${text.slice(kept, found.index)}null`, token.lastIndex];
    return JSON.parse(mended + text.slice(kept));
  }
}

export function containerAt(text: string, open = text.search(/\S/)): Container {
  const token = /["[\]{},:]|[^\s"[\]{},:]+/g;
  const items: Item[] = [];
  let item: Item | undefined;
  let depth = 0;
  token.lastIndex = open + 1;
  for (let found; (found = token.exec(text));) {
    const { 0: word, index } = found;
    if (word === '"') token.lastIndex = endOfString(text, index);
    if (depth === 0) {
      if (word === ']' || word === '}') return { text, open, close: index, items };
      if (word === ',') item = undefined;
      else if (!item) items.push((item = { name: '', from: index, value: index, to: index }));
      else if (word === ':') item.name = JSON.parse(text.slice(item.from, item.to)) as string;
      else item.value = index;
    }
    if (word === '[' || word === '{') depth++;
    if (word === ']' || word === '}') depth--;
    if (item) item.to = token.lastIndex;
  }
  return { text, open, close: text.length, items };
}

/** Of two members with one name, the last counts. */
export function member({ items }: Container, name: string): Item | undefined {
  return items.findLast((item) => item.name === name);
}

export function valueOf({ text }: Container, item: Item | undefined): string {
  return item ? text.slice(item.value, item.to) : '';
}

/** The container's own layout, as far as it has items to show it. */
export function layoutOf({ text, open, close, items }: Container, usual: Layout): Layout {
  const [one, two] = items;
  if (!one) return usual;
  const first = text.slice(open + 1, one.from);
  const inline = usual.between.includes('\n') ? ', ' : usual.between;
  const between = two ? text.slice(one.to, two.from) : first.includes('\n') ? `,${first}` : inline;
  return { first, between, last: text.slice(items.at(-1)?.to, close) };
}

export function joined(parts: string[], { first, between, last }: Layout): string {
  return parts.length > 0 ? first + parts.join(between) + last : '';
}

export function insertion(container: Container, index: number, raw: string, usual: Layout): Edit {
  const layout = layoutOf(container, usual);
  const [before, next] = [container.items[index - 1], container.items[index]];
  if (next) return { from: next.from, to: next.from, insert: raw + layout.between };
  if (before) return { from: before.to, to: before.to, insert: layout.between + raw };
  return { from: container.open + 1, to: container.close, insert: joined([raw], layout) };
}

export function removal({ items, open, close }: Container, item: Item): Edit {
  const index = items.indexOf(item);
  const [before, next] = [items[index - 1], items[index + 1]];
  if (next) return { from: item.from, to: next.from, insert: '' };
  return { from: before?.to ?? open + 1, to: before ? item.to : close, insert: '' };
}

export function applied(text: string, { from, to, insert }: Edit): string {
  return text.slice(0, from) + insert + text.slice(to);
}

/** The one stretch in which two texts differ. */
export function difference(before: string, after: string): Edit {
  const shorter = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  // In blocks first, which is many times faster over megabytes.
  const block = 4096;
  while (head + block <= shorter && before.slice(head, head + block) === after.slice(head, head + block))
    head += block;
  while (head < shorter && before[head] === after[head]) head++;
  const blockOf = (text: string): string => text.slice(text.length - tail - block, text.length - tail);
  while (tail + block <= shorter - head && blockOf(before) === blockOf(after)) tail += block;
  while (tail < shorter - head && before[before.length - 1 - tail] === after[after.length - 1 - tail]) tail++;
  return { from: head, to: before.length - tail, insert: after.slice(head, after.length - tail) };
}
