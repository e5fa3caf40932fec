import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

export type Files = Record<string, string | Uint8Array>;

/** A scratch project. */
export class Folder {
  constructor(
    readonly dir: string,
    files: Files = {},
  ) {
    mkdirSync(dir, { recursive: true });
    for (const [path, content] of Object.entries(files)) this.write(path, content);
  }

  path(relative: string) {
    return join(this.dir, relative);
  }

  write(path: string, content: string | Uint8Array) {
    mkdirSync(dirname(this.path(path)), { recursive: true });
    writeFileSync(this.path(path), content);
  }

  /** The file's text, or null if it does not exist. */
  read(path: string) {
    return existsSync(this.path(path)) ? readFileSync(this.path(path), 'utf8') : null;
  }

  remove(path: string) {
    rmSync(this.path(path), { recursive: true });
  }
}
