// Words and figures for the rows that tell what happened to files.
import type { Call, Entry } from '$features/session/entries';
import type { ChangedFile, ChangesReviewed, Diff, Rewound, Uncovered } from '$lib/backend';
import { t } from '$lib/i18n';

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

export function summaryOfRewind({ step = 0, undoes, files, conversation }: Rewound): string {
  if (undoes) return t('Undid a rewind');
  if (files && conversation) return t('Rewound files and conversation to before step {step}', { step });
  return files
    ? t('Rewound files to before step {step}', { step })
    : t('Rewound conversation to before step {step}', { step });
}

export function summaryOfUndo({ path, hunks = [], changes }: ChangesReviewed): string {
  if (!path)
    return t('You undid the changes to {n, plural, one {# file} other {# files}}', { n: changes.count });
  if (hunks.length === 0) return t('You undid the changes in {path}', { path });
  return t('You undid {n, plural, one {# change} other {# changes}} in {path}', { n: hunks.length, path });
}

export function summaryOfFold(entries: Entry[]): string {
  const messages = entries.filter(({ kind }) => kind === 'user' || kind === 'reply').length;
  const calls = entries.reduce((sum, entry) => sum + (entry.kind === 'calls' ? entry.calls.length : 0), 0);
  if (messages && calls)
    return t(
      '{messages, plural, one {# message} other {# messages}} and {calls, plural, one {# call} other {# calls}} rewound',
      { messages, calls },
    );
  if (messages) return t('{messages, plural, one {# message} other {# messages}} rewound', { messages });
  if (calls) return t('{calls, plural, one {# call} other {# calls}} rewound', { calls });
  return entries.some(({ kind }) => kind === 'rewind') ? t('An earlier rewind') : t('Rewound');
}
