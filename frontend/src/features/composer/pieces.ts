// How a message names things. backend/mention reads what is written here.

/** The piece of a message that mentions a path, with its lines if any, as in ":10-20". */
export function pieceFor(path: string, folder: boolean, lines = ''): string {
  const name = folder ? `${path}/` : path;
  const isPlain = /^(?!.*\.$)[\p{L}\p{N}_./+-]*[\p{L}\p{N}][\p{L}\p{N}_./+-]*$/u.test(name) || name === './';
  return `@${isPlain ? name : `"${name.replaceAll('"', '""')}"`}${folder ? '' : lines}`;
}

/** Tells whether a text has a piece of the form @server:uri. */
export function namesResource(text: string): boolean {
  return /(?<!\w)@(?:"[^:/\\\n]{1,100}|[^\s:/\\]{1,100}):[a-z][\w+.-]*:/i.test(text);
}

/** A mention that is being typed: where its @ is, and what follows that. */
export interface Begun {
  from: number;
  to: number;
  query: string;
  lines: string;
}

const begun = /(?<=^|[\s(,;\p{sc=Han}\u3000-\u30ff\uff00-\uff65])@(?:"([^"\n]*)|(?!\[)([^\s"]*))$/u;

export function begunAt(text: string, caret: number): Begun | undefined {
  const start = Math.max(caret - 300, 0);
  const match = begun.exec(text.slice(start, caret));
  if (!match) return undefined;
  const [, query = '', lines = ''] = /^(.*?)(:\d+(?:-\d*)?)?$/.exec(match[1] ?? match[2] ?? '') ?? [];
  // What is left of the name after the caret goes too.
  const rest = /^[\w./-]*[\w/]/.exec(text.slice(caret, caret + 300))?.[0] ?? '';
  return { from: start + match.index, to: caret + rest.length, query, lines: lines.replace(/-$/, '') };
}

/** Takes a piece out of a text, but not where it is only the beginning of a longer one. */
export function withoutPiece(text: string, piece: string): string {
  const literal = piece.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
  const ends = /[\]"]$/.test(piece) ? '(?!:\\d)' : '(?![\\w/+-]|[.:]\\w)';
  return text.replace(new RegExp(`(?<!\\w)${literal}${ends} ?`, 'g'), '');
}
