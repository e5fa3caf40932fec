import { SvelteSet } from 'svelte/reactivity';
import { tabs } from '$features/editor/tabs.svelte';
import {
  backend,
  type Coverage,
  type HitEdit,
  type SearchPush,
  type TextHit,
  type TextQuery,
} from '$lib/backend';
import { messageOf } from '$lib/notices.svelte';
import { recall, remember } from '$lib/remembered';
import { coalesced } from '$lib/turns';
import { expand } from './expand';
import { merged, resultOf, rowsOf, type FileResult, type Row } from './results';

const rememberedKey = 'search.query';
const blank: TextQuery = {
  text: '',
  matchCase: false,
  wholeWord: false,
  regex: false,
  include: '',
  exclude: '',
  ignored: false,
};

/** The project search, which outlives its view. */
class Search {
  query = $state.raw(blank);
  replacement = $state('');
  replacing = $state(false);
  showsFilters = $state(false);

  /** The query that `files` answer. They stay until the next one's first hits, so the list does not flicker. */
  answered = $state.raw<TextQuery>();
  files = $state.raw<FileResult[]>([]);
  running = $state(false);
  stopped = $state(false);
  coverage = $state.raw<Coverage>();
  problem = $state('');
  readonly collapsed = new SvelteSet<string>();

  found = $derived(this.files.filter(({ hits }) => hits.length > 0));
  hitCount = $derived(this.found.reduce((sum, { hits }) => sum + hits.length, 0));
  rows = $derived(rowsOf(this.found, this.collapsed));

  #chosen = $state.raw<{ key: string; index: number }>();
  /** Where the keyboard is, or -1. When its row goes, the next takes its place. */
  index = $derived.by(() => {
    const chosen = this.#chosen;
    if (!chosen) return -1;
    const index = this.rows.findIndex(({ key }) => key === chosen.key);
    return index >= 0 ? index : Math.min(chosen.index, this.rows.length - 1);
  });
  current = $derived<Row | undefined>(this.rows[this.index]);

  #id = '';
  #fresh = false;

  /** Starts afresh with the options that the open project had last time. */
  restore(): void {
    this.query = { ...blank, ...recall(rememberedKey, {}) };
    this.showsFilters = Boolean(this.query.include || this.query.exclude || this.query.ignored);
    this.replacement = this.problem = this.#id = '';
    this.running = this.replacing = false;
    this.#clear();
  }

  change(part: Partial<TextQuery>): void {
    this.query = { ...this.query, ...part };
    // The text may be a secret that is being hunted down.
    remember(rememberedKey, { ...this.query, text: '' }, 'project');
    this.run();
  }

  run(): void {
    this.#id = Math.random().toString(36);
    this.#fresh = true;
    this.running = this.query.text !== '';
    this.problem = '';
    if (!this.running) this.#clear();
    void this.#send();
  }

  receive({ id, files = [], ended, stopped = false }: SearchPush): void {
    if (!id || id !== this.#id) return;
    if (this.#fresh) this.#clear();
    this.#fresh = false;
    this.answered = this.query;
    this.files = [...this.files, ...files.map(resultOf)];
    this.running = !ended;
    this.coverage = ended;
    this.stopped = stopped;
  }

  choose(index: number): void {
    const within = Math.max(Math.min(index, this.rows.length - 1), 0);
    this.#chosen = { key: this.rows[within]?.key ?? '', index: within };
  }

  /** Puts results in place of those of the same files. */
  update(results: FileResult[]): void {
    this.files = merged(this.files, results);
  }

  dismiss({ file, hit }: Row): void {
    this.update([{ ...file, hits: hit ? file.hits.filter((each) => each !== hit) : [] }]);
  }

  replacementOf(hit: TextHit): string {
    return expand(this.replacement, hit, this.answered?.regex ?? false);
  }

  editsOf(hits: TextHit[]): HitEdit[] {
    return hits.map((hit) => ({
      from: hit.from,
      to: hit.from + hit.text.length,
      text: this.replacementOf(hit),
    }));
  }

  #clear(): void {
    this.files = [];
    this.answered = this.coverage = this.#chosen = undefined;
    this.stopped = false;
    this.collapsed.clear();
  }

  // One call at a time, so that the last one to arrive is the last one typed.
  #send = coalesced(async () => {
    const id = this.#id;
    const unsaved = tabs.unsaved.map(
      ({ realPath, buffer }) => [realPath, buffer?.text.toString() ?? ''] as const,
    );
    try {
      if (this.query.text) await backend.find.Search(id, this.query, Object.fromEntries(unsaved));
      else await backend.find.StopSearch();
    } catch (reason) {
      if (id !== this.#id) return;
      this.problem = messageOf(reason);
      this.running = false;
      this.#clear();
    }
  });
}

export const search = new Search();
