// The catalogs hold a file for each folder of features, and common.json for lib and for what several share.
import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { scan, type Scan } from './messages';

export type Catalog = Record<string, string>;

const source = join(import.meta.dirname, '../src');

export function scanAll(): Map<string, Scan> {
  const paths = readdirSync(source, { recursive: true, encoding: 'utf8' })
    .map((path) => path.replaceAll('\\', '/'))
    .filter(
      (path) => /\.(ts|svelte)$/.test(path) && !/\.test\.ts$|generated\.ts$|^lib\/i18n\/index/.test(path),
    );
  return new Map(paths.sort().map((path) => [path, scan(path, readFileSync(join(source, path), 'utf8'))]));
}

/** The file in which each message belongs. */
export function homesOf(scans: Map<string, Scan>): Map<string, string> {
  const homes = new Map<string, string>();
  for (const [path, { messages }] of scans) {
    const home = `${/^features\/([^/]+)\//.exec(path)?.[1] ?? 'common'}.json`;
    for (const message of messages)
      homes.set(message, (homes.get(message) ?? home) === home ? home : 'common.json');
  }
  return homes;
}

export function readCatalogs(language: string): Map<string, Catalog> {
  const folder = join(source, 'locales', language);
  const names = readdirSync(folder).filter((name) => name.endsWith('.json'));
  return new Map(
    names.map((name) => [name, JSON.parse(readFileSync(join(folder, name), 'utf8')) as Catalog]),
  );
}

export function merged(language: string): Catalog {
  return Object.assign({}, ...readCatalogs(language).values()) as Catalog;
}

/** Sorts each translation into its home, drops those not in use, and adds an empty one for each new message. */
export function tidy(language: string, homes: Map<string, string>): void {
  const folder = join(source, 'locales', language);
  const known = merged(language);
  for (const name of readCatalogs(language).keys()) rmSync(join(folder, name));
  for (const home of new Set(homes.values())) {
    const messages = [...homes.keys()].filter((message) => homes.get(message) === home).sort();
    const catalog = Object.fromEntries(messages.map((message) => [message, known[message] ?? '']));
    writeFileSync(join(folder, home), `${JSON.stringify(catalog, null, 2)}\n`);
  }
}
