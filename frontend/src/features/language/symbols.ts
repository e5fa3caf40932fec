export interface CodeSymbol {
  name: string;
  /** Such as 'function' or 'class'. */
  kind: string;
  container: string;
  path: string;
  line: number;
  column: number;
}

/** Resolves with nothing if no language server knows the file. */
export async function fileSymbols(path: string): Promise<CodeSymbol[] | undefined> {
  return undefined;
}

/** Resolves with nothing if no language server runs. */
export async function projectSymbols(query: string): Promise<CodeSymbol[] | undefined> {
  return undefined;
}
