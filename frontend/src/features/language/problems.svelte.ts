/** Lines and columns count from 1. */
export interface FileProblem {
  path: string;
  line: number;
  column: number;
  severity: 'error' | 'warning' | 'info';
  message: string;
  source: string;
}

class Problems {
  all = $state.raw<FileProblem[]>([]);
}

export const problems = new Problems();
