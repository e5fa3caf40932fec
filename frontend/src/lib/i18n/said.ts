/** Translates what Go said in English: an error, a notice, a label. Any other text comes back as it is. */
export function said(text: string): string {
  return text;
}

/** The original of a text that `said` returned, for code that tests wording. */
export function english(text: string): string {
  return text;
}
