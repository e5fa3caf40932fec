export function isNotebook(path: string): boolean {
  return /\.ipynb$/i.test(path);
}
