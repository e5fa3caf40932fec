import { getSearchQuery, SearchQuery, setSearchQuery } from '@codemirror/search';
import type { EditorState } from '@codemirror/state';
import { EditorView, type ViewUpdate } from '@codemirror/view';

export const maxCounted = 9999;
/** A long text is searched this much at a time, so that typing goes on. */
const sliceLength = 200_000;

export type Toggle = 'caseSensitive' | 'wholeWord' | 'regexp';

interface Match {
  from: number;
  to: number;
}

/** The state of an editor's find widget. */
export class Finder {
  readonly view: EditorView;
  replacing = $state(false);
  counting = $state(false);
  /** At most one more than `maxCounted`. */
  matches = $state.raw<Match[]>([]);
  #state: EditorState;
  #timer?: ReturnType<typeof setTimeout>;

  constructor(view: EditorView) {
    this.view = view;
    this.#state = $state.raw(view.state);
    this.#count();
  }

  get query(): SearchQuery {
    return getSearchQuery(this.#state);
  }

  /** Which match is selected, from 1, or 0 if none is. */
  get position(): number {
    const { from, to } = this.#state.selection.main;
    return this.matches.findIndex((match) => match.from === from && match.to === to) + 1;
  }

  /** A change to what is looked for also goes to the nearest match. */
  change(changes: Partial<Pick<SearchQuery, 'search' | 'replace' | Toggle>>): void {
    const { search, replace, caseSensitive, wholeWord, regexp } = { ...this.query, ...changes };
    const query = new SearchQuery({ search, replace, caseSensitive, wholeWord, regexp, literal: !regexp });
    this.view.dispatch({ effects: setSearchQuery.of(query) });
    if (changes.replace === undefined) this.#count(() => this.#selectNearest());
  }

  update({ state, startState, docChanged }: ViewUpdate): void {
    this.#state = state;
    if (docChanged || getSearchQuery(state) !== getSearchQuery(startState)) this.#count();
  }

  stop(): void {
    clearTimeout(this.#timer);
  }

  #selectNearest(): void {
    const { from } = this.#state.selection.main;
    const beyond = this.matches.length > maxCounted ? undefined : this.matches[0];
    const match = this.matches.find((each) => each.from >= from) ?? beyond;
    if (!match) return;
    this.view.dispatch({
      selection: { anchor: match.from, head: match.to },
      effects: EditorView.scrollIntoView(match.from, { yMargin: 60 }),
      userEvent: 'select.search',
    });
  }

  #count(then?: () => void, from = 0, found: Match[] = []): void {
    this.stop();
    const state = this.#state;
    const { query } = this;
    const { doc } = state;
    const end = query.valid ? doc.lineAt(Math.min(from + sliceLength, doc.length)).to : doc.length;
    if (query.valid) {
      // It looks further, for a match that runs over the end of the slice.
      const cursor = query.getCursor(state, from, doc.lineAt(Math.min(end + 2000, doc.length)).to);
      for (let next = cursor.next(); !next.done && next.value.from <= end; next = cursor.next())
        if (found.push({ from: next.value.from, to: next.value.to }) > maxCounted) break;
    }
    const more = end < doc.length && found.length <= maxCounted;
    this.counting = more;
    if (more) {
      this.#timer = setTimeout(() => this.#count(then, Math.max(end + 1, found.at(-1)?.to ?? 0), found));
      return;
    }
    this.matches = found;
    then?.();
  }
}
