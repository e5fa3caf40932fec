import type { Layer, Setting } from '$lib/backend';

export interface ListItem {
  text: string;
  layer: Layer;
  /** The file, variable or flag that gives it. */
  source?: string;
  removable: boolean;
  unused?: boolean;
}

function parseList(value: string): string[] {
  try {
    const parsed: unknown = JSON.parse(value);
    if (Array.isArray(parsed)) return parsed.map(String);
  } catch {
    // Shown as it is stored, below, so that it can be removed.
  }
  return value ? [value] : [];
}

/** The items of all layers, which add up, lowest layer first. */
export function itemsOf({ values }: Pick<Setting, 'values'>): ListItem[] {
  return values.flatMap(({ layer, source, value, unused }) => {
    const removable = !source && layer !== 'default' && layer !== 'environment';
    return parseList(value).map((text) => ({ text, layer, source, removable, unused }));
  });
}

/** The items that a layer stores itself. */
export function storedItems(setting: Pick<Setting, 'values'>, layer: Layer): string[] {
  return itemsOf(setting).flatMap((item) => (item.removable && item.layer === layer ? item.text : []));
}
