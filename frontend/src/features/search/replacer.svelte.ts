import type { TextHit, TextQuery, UnreplacedFile } from '$lib/backend';
import { confirmation } from '$lib/confirmation.svelte';
import { t } from '$lib/i18n';
import { said } from '$lib/i18n/said';
import { notices } from '$lib/notices.svelte';
import { inTurn, searchAgain, searchFile } from './again';
import { afterReplacing, type FileResult, type Row } from './results';
import { search } from './search.svelte';
import { takeBack, write, type Written } from './writing';

const mostUndone = 20;
const mostNamed = 5;

interface Target {
  file: FileResult;
  hits: TextHit[];
}

interface Replacement {
  written: Written;
  query: TextQuery;
  /** The results of the written files, as they were. */
  before: FileResult[];
}

function reportSkipped(skipped: UnreplacedFile[]): void {
  const changed = skipped.filter(({ cause }) => !cause).map(({ path }) => path);
  const failed = skipped.filter(({ cause }) => cause);
  const names = changed.slice(0, mostNamed).join(', ') + (changed.length > mostNamed ? '…' : '');
  const [first] = failed;
  if (changed.length > 0)
    notices.report(
      t(
        '{n, plural, one {# file has changed meanwhile and was left as it is} other {# files have changed meanwhile and were left as they are}}: {names}',
        { n: changed.length, names },
      ),
    );
  if (first)
    notices.report(
      t(
        '{n, plural, one {{path} was not written} other {# files were not written, such as {path}}}: {cause}',
        {
          n: failed.length,
          path: first.path,
          cause: said(first.cause),
        },
      ),
    );
}

/** Replaces hits, and takes replacements back, the last first. */
class Replacer {
  busy = $state(false);
  #done = $state.raw<Replacement[]>([]);

  canReplace = $derived(search.replacing && search.hitCount > 0 && !search.running && !this.busy);
  canUndo = $derived(this.#done.length > 0 && !this.busy);

  forget(): void {
    this.#done = [];
  }

  async replaceRow({ file, hit }: Row): Promise<void> {
    if (this.canReplace) await this.#replace([{ file, hits: hit ? [hit] : file.hits }]);
  }

  async replaceAll(): Promise<void> {
    const targets = search.found.map((file) => ({ file, hits: file.hits }));
    const values = { hits: search.hitCount, files: targets.length, text: search.replacement };
    const change = values.text ? t('Each becomes “{text}”.', values) : t('The matched text is deleted.');
    const partial = search.coverage?.capped === true || search.stopped;
    const choice = await confirmation.ask({
      title: t(
        'Replace {hits, plural, one {# match} other {# matches}} in {files, plural, one {# file} other {# files}}?',
        values,
      ),
      detail: partial ? `${change} ${t('Matches that are not listed stay as they are.')}` : change,
      choices: [t('verb|Replace')],
    });
    if (choice) await this.#replace(targets);
  }

  async undo(last = this.#done.at(-1)): Promise<void> {
    if (!last || !this.#done.includes(last)) return;
    this.#done = this.#done.filter((each) => each !== last);
    await this.#work(async () => {
      const paths = last.before.map(({ path }) => path);
      const skipped = await takeBack(last.written, paths);
      reportSkipped(skipped);
      if (search.answered === last.query && skipped.length === 0) search.update(last.before);
      else search.run();
    });
  }

  async #replace(targets: Target[]): Promise<void> {
    const query = search.answered;
    if (!query) return;
    const plans = targets.map(({ file, hits }) => ({ file, edits: search.editsOf(hits) }));
    await this.#work(async () => {
      const wanted = plans.map(({ file: { path, version }, edits }) => ({ path, version, edits }));
      const written = await write(wanted, query);
      const skipped = written.skipped.map(({ path }) => path);
      const done = plans.filter(({ file }) => !skipped.includes(file.path));
      const left = await Promise.all(
        done.map(async ({ file, edits }) =>
          edits.length === file.hits.length
            ? { ...file, hits: [] }
            : afterReplacing(file, edits, await searchFile(file.path, query)),
        ),
      );
      if (search.answered === query) search.update(left);
      for (const path of skipped) await searchAgain(path);
      reportSkipped(written.skipped);
      const hits = done.reduce((sum, { edits }) => sum + edits.length, 0);
      if (hits > 0) this.#offerUndo({ written, query, before: done.map(({ file }) => file) }, hits);
    });
  }

  #offerUndo(replacement: Replacement, hits: number): void {
    this.#done = [...this.#done, replacement].slice(-mostUndone);
    notices.offer(
      t(
        'Replaced {hits, plural, one {# match} other {# matches}} in {files, plural, one {# file} other {# files}}.',
        { hits, files: replacement.before.length },
      ),
      { label: t('Undo'), run: () => this.undo(replacement) },
    );
  }

  async #work(job: () => Promise<void>): Promise<void> {
    this.busy = true;
    await inTurn(job).catch(notices.report);
    this.busy = false;
  }
}

export const replacer = new Replacer();
