import { recall, remember } from '$lib/remembered';

export type DiffLayout = 'inline' | 'split';

const key = 'changes.sideBySide';
let chosen = $state<DiffLayout>();

/** How the user likes diffs laid out, wherever they are shown. */
export const diffLayout = {
  get value(): DiffLayout {
    return chosen ?? (recall(key, false) ? 'split' : 'inline');
  },
  set value(layout: DiffLayout) {
    chosen = layout;
    remember(key, layout === 'split', 'app');
  },
};
