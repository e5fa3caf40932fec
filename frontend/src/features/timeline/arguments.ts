const token = /"[^"\\]*(?:\\.[^"\\]*)*"|[{}[\],:]|[^\s"{}[\],:]+/g;
const maxBrief = 300;

function isObject(json: string): boolean {
  try {
    JSON.parse(json);
    return json.trimStart().startsWith('{');
  } catch {
    return false;
  }
}

function valueOf(tokens: string[]): string {
  const [first = ''] = tokens;
  if (first.startsWith('"')) return (JSON.parse(first) as string) || first;
  return tokens.map((each) => (each === ',' || each === ':' ? `${each} ` : each)).join('');
}

/**
 * The fields of a JSON object, with strings as the text that they hold. It works on the JSON as written, since parsing
 * would round long numbers and drop repeated names, and what is approved must be what is sent.
 */
export function fieldsOf(json: string): [name: string, value: string][] {
  if (!isObject(json)) return json.trim() ? [['', json]] : [];
  const fields: string[][] = [[]];
  let depth = 0;
  for (const each of (json.match(token) ?? []).slice(1, -1)) {
    if (each === '{' || each === '[') depth++;
    if (each === '}' || each === ']') depth--;
    if (each === ',' && depth === 0) fields.push([]);
    else fields.at(-1)?.push(each);
  }
  return fields.flatMap(([name, , ...value]) => (name ? [[valueOf([name]), valueOf(value)]] : []));
}

/** "path: a.txt, lines: 3", on one line. */
export function argumentsInBrief(json: string): string {
  const brief = fieldsOf(json)
    .map(([name, value]) => (name ? `${name}: ${value.trim()}` : value))
    .join(', ')
    .replace(/\s+/g, ' ');
  return brief.length > maxBrief ? `${brief.slice(0, maxBrief)}…` : brief;
}
