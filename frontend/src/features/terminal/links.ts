/** A stretch of a line that may be a link. Whether a path exists is for the backend to say. */
export type Link = { start: number; end: number } & (
  { url: string; path?: undefined } | { path: string; line?: number; column?: number; url?: undefined }
);

const mostLinks = 100;

// a.go:12:3, a.ts(12,3), "a.py", line 12 and a.sh: line 12
const place = String.raw`(?::(\d+)(?::(\d+))?|\((\d+)(?:, ?(\d+))?\)|[,:] line (\d+)(?:, col(?:umn)? (\d+))?)?`;
const word = String.raw`(?:[A-Za-z]:(?=[\\/]))?(?:[\p{L}\p{M}\p{N}_.~@+$%/\\-]|\[[\w.]+\])+`;
const pathPatterns = [
  new RegExp(String.raw`"([^"]+)"${place}`, 'gu'),
  new RegExp(String.raw`'([^']+)'${place}`, 'gu'),
  new RegExp(String.raw`(?:file://)?(${word})${place}`, 'gu'),
];

function webLink({ 0: text, index }: RegExpExecArray): Link {
  let url = text.replace(/[.,;:!?]+$/, '');
  for (const [open, close] of Object.entries({ '(': ')', '[': ']' }))
    if (url.includes(close) && !url.includes(open)) url = url.slice(0, url.indexOf(close));
  return { start: index, end: index + url.length, url };
}

function pathLink(match: RegExpExecArray): Link {
  const [whole, printed = '', ...numbers] = match as (string | undefined)[];
  const [line, column] = numbers.filter(Boolean).map(Number);
  // A sentence may end after it.
  const path = printed.replace(/\.+$/, '');
  const length = (whole?.length ?? 0) - (line ? 0 : printed.length - path.length);
  return { start: match.index, end: match.index + length, path, line, column };
}

export function overlap(one: Link, other: Link): boolean {
  return one.start < other.end && other.start < one.end;
}

/** Finds web addresses, and all that could be a path. Of links that overlap, the earlier in the list is the better. */
export function findLinks(text: string): Link[] {
  const web = [...text.matchAll(/https?:\/\/[^\s"'<>`，。；）]+/g)].map(webLink);
  const paths = pathPatterns
    .flatMap((pattern) => [...text.matchAll(pattern)].map(pathLink))
    .filter((link) => link.path && !web.some((address) => overlap(address, link)));
  return [...web, ...paths].slice(0, mostLinks);
}
