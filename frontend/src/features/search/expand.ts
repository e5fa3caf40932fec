import type { TextHit } from '$lib/backend';

const escapes: Partial<Record<string, string>> = { n: '\n', t: '\t', '\\': '\\' };

function recased(text: string, how: string): string {
  let [first = '', rest] = [text.charAt(0), text.slice(1)];
  if (how.includes('U')) [first, rest] = [first.toUpperCase(), rest.toUpperCase()];
  if (how.includes('L')) [first, rest] = [first.toLowerCase(), rest.toLowerCase()];
  if (how.includes('u')) first = first.toUpperCase();
  if (how.includes('l')) first = first.toLowerCase();
  return first + rest;
}

/** What takes a hit's place. After a regular expression, `$1`, `$&`, `$$`, `\n`, `\t` and `\u$1` have their usual meanings. */
export function expand(replacement: string, { text, groups = [] }: TextHit, regex: boolean): string {
  if (!regex) return replacement;
  const all = [text, ...groups];
  return replacement.replace(
    /\\([nt\\])|\$\$|((?:\\[uUlL])*)\$(&|\d\d?)/g,
    (whole, escaped: string | undefined, how: string, digits: string | undefined) => {
      if (!digits) return escaped ? (escapes[escaped] ?? whole) : '$';
      const group = all[digits === '&' ? 0 : Number(digits)];
      if (group !== undefined) return recased(group, how);
      // With fewer than ten groups, $10 is the first and a zero.
      const shorter = all[Number(digits.charAt(0))];
      return shorter === undefined ? whole : recased(shorter, how) + digits.slice(1);
    },
  );
}
