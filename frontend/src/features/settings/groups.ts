import type { Setting } from '$lib/backend';
import { matchesAllWords } from '$lib/filter';

/** The settings that fit a filter, by group, in the order of the schema. */
export function groupSettings(all: Setting[], filter: string): [group: string, settings: Setting[]][] {
  const found = all.filter(({ key, title, group, description }) =>
    matchesAllWords(filter, key, title, group, description),
  );
  const groups = new Set(found.map(({ group }) => group));
  return [...groups].map((name) => [name, found.filter(({ group }) => group === name)]);
}
