// Words and figures for the rows that tell what happened to files.
import type { Call, Entry } from '$features/session/entries';
import type { ChangedFile, ChangesReviewed, Diff, Rewound, Uncovered } from '$lib/backend';
import { count } from '$lib/format';

export interface Changed {
  count: number;
  /** The first few. */
  files: ChangedFile[];
  uncovered: Uncovered[];
}

function byPath<Item extends { path: string }>(items: Item[]): Item[] {
  return [...new Map(items.map((item) => [item.path, item])).values()];
}

/** The diffs of a call that deletes a file or touches several. */
export function diffsOf(intent: Call['intent']): Diff[] {
  return intent?.parts?.flatMap(({ diff }) => diff ?? []) ?? [];
}

/** What a call did to the files, unless its diffs say it all. */
export function changesOf({ changed = [], intent, result }: Call): Changed | undefined {
  const listed = changed.flatMap(({ changes }) => changes.files ?? []);
  const files = byPath(listed);
  const uncovered = byPath(changed.flatMap((each) => each.uncovered ?? []));
  const total = changed.reduce((sum, { changes }) => sum + changes.count, files.length - listed.length);
  const shown = result?.display.diffs ? (intent?.parts?.length ?? 0) : Number(intent?.diff !== undefined);
  if (uncovered.length === 0 && total <= shown) return undefined;
  return { count: total, files, uncovered };
}

export function summaryOfRewind({ step, undoes, files, conversation }: Rewound): string {
  if (undoes) return 'Undid a rewind';
  const what = [files && 'files', conversation && 'conversation'].filter(Boolean).join(' and ');
  return `Rewound ${what} to before step ${step}`;
}

export function summaryOfUndo({ path, hunks = [], changes }: ChangesReviewed): string {
  if (!path) return `You undid the changes to ${count(changes.count, 'file')}`;
  return `You undid ${hunks.length > 0 ? count(hunks.length, 'change') : 'the changes'} in ${path}`;
}

export function summaryOfFold(entries: Entry[]): string {
  const messages = entries.filter(({ kind }) => kind === 'user' || kind === 'reply').length;
  const calls = entries.reduce((sum, entry) => sum + (entry.kind === 'calls' ? entry.calls.length : 0), 0);
  const parts = [messages && count(messages, 'message'), calls && count(calls, 'call')].filter(Boolean);
  if (parts.length > 0) return `${parts.join(' and ')} rewound`;
  return entries.some(({ kind }) => kind === 'rewind') ? 'An earlier rewind' : 'Rewound';
}
