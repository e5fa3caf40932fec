import type { Setting } from '$lib/backend';
import { matchesAllWords } from '$lib/filter';
import { wordsOf } from './words';

/** The settings that fit a filter, by group, in the order of the schema. */
export function groupSettings(all: Setting[], filter: string): [group: string, settings: Setting[]][] {
  const found = all.filter((setting) => matchesAllWords(filter, ...wordsOf(setting)));
  const groups = new Set(found.map(({ group }) => group));
  return [...groups].map((name) => [name, found.filter(({ group }) => group === name)]);
}
