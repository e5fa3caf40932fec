/** Plain data, as JSON has it. */
export function same(a: unknown, b: unknown): boolean {
  return JSON.stringify(a) === JSON.stringify(b);
}

type Fields = Record<string, unknown>;
type Item = Fields & { id: string };

const isFields = (value: unknown): value is Fields =>
  typeof value === 'object' && value !== null && !Array.isArray(value);
const isItems = (value: unknown): value is Item[] =>
  Array.isArray(value) && value.every((item) => isFields(item) && typeof item.id === 'string');

/**
 * Joins two sets of edits to `base`, field by field, and in lists item by item where items have ids.
 * Where both sides changed one thing, `preferred` wins, and `overruled` lists what the other side had there.
 */
export function merge<Value>(
  base: Value,
  preferred: Value,
  other: Value,
): { value: Value; overruled: unknown[] } {
  const overruled: unknown[] = [];

  function join(old: unknown, ours: unknown, theirs: unknown): unknown {
    if (same(old, ours)) return theirs;
    if (same(old, theirs) || same(ours, theirs)) return ours;
    if (isItems(old) && isItems(ours) && isItems(theirs)) return joinItems(old, ours, theirs);
    if (isFields(old) && isFields(ours) && isFields(theirs)) {
      const names = Object.keys({ ...ours, ...theirs });
      return Object.fromEntries(names.map((name) => [name, join(old[name], ours[name], theirs[name])]));
    }
    overruled.push(theirs);
    return ours;
  }

  function joinItems(old: Item[], ours: Item[], theirs: Item[]): unknown[] {
    const find = (list: Item[], id: string) => list.find((item) => item.id === id);
    const ids = (list: Item[], also = list) => list.map(({ id }) => id).filter((id) => find(also, id));
    const [first, second] = same(ids(old, ours), ids(ours, old)) ? [theirs, ours] : [ours, theirs];
    const order = ids(first);
    second.forEach(({ id }, index) => {
      if (!order.includes(id)) order.splice(order.indexOf(second[index - 1]?.id ?? '') + 1, 0, id);
    });
    return order.flatMap((id) => join(find(old, id), find(ours, id), find(theirs, id)) ?? []);
  }

  return { value: join(base, preferred, other) as Value, overruled };
}
