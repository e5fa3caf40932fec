export function isNotebook(path: string): boolean {
  return /\.ipynb$/i.test(path);
}

/** Shortens the images in a line of a notebook's diff, which would bury the change. */
export function withoutImageData(path: string, line: string): string {
  return isNotebook(path) ? line.replace(/("image\/\w+": ?"[\w+/]{24})[\w+/=\\]{200,}"/g, '$1…"') : line;
}
