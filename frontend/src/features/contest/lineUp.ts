import type { Contender } from '$lib/backend';
import { recall, remember } from '$lib/remembered';

export const [minEntries, maxEntries] = [2, 8];

export type Row = Required<Contender>;

const key = 'contest.lineUp';

export const blankRow = (): Row => ({ model: '', agent: '', prompt: '' });

export const lastLineUp = (): Row[] => recall(key, [blankRow(), blankRow()]);

export function rememberLineUp(rows: Row[]): void {
  remember(key, rows, 'project');
}
