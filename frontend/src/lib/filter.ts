/** Whether each word of a filter occurs in one of the texts, in any letter case. */
export function matchesAllWords(filter: string, ...texts: string[]): boolean {
  const haystack = texts.join('\n').toLowerCase();
  return filter
    .toLowerCase()
    .split(/\s+/)
    .every((word) => haystack.includes(word));
}
