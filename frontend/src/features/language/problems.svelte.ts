import type { CodeProblem, ProblemFile } from '$lib/backend';

/** Lines and columns count from 1. */
export interface FileProblem {
  path: string;
  line: number;
  column: number;
  severity: 'error' | 'warning' | 'info';
  message: string;
  source: string;
}

const none: CodeProblem[] = [];

class Problems {
  #byFile = $state.raw<ReadonlyMap<string, CodeProblem[]>>(new Map());

  /** By file, and in each the worst first. */
  readonly all: FileProblem[] = $derived(
    [...this.#byFile.keys()]
      .sort()
      .flatMap((path) => this.of(path).map(({ range, ...rest }) => ({ path, ...range.start, ...rest }))),
  );
  readonly errors = $derived(this.all.filter(({ severity }) => severity === 'error').length);
  readonly warnings = $derived(this.all.filter(({ severity }) => severity === 'warning').length);

  /** It is the same array until the server reports on the file again. */
  of(path: string): CodeProblem[] {
    return this.#byFile.get(path) ?? none;
  }

  take(files: ProblemFile[], { whole = false } = {}): void {
    if (files.length === 0 && !whole) return;
    const changed = files.map(({ path, problems }) => [path, problems] as const);
    this.#byFile = new Map([...(whole ? [] : this.#byFile), ...changed]);
  }
}

export const problems = new Problems();
