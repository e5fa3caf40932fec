import type { FileHits, HitEdit, TextHit } from '$lib/backend';

/** A file's part of the results. `hits` are those of `all` that have not been dismissed or replaced. */
export interface FileResult extends FileHits {
  all: TextHit[];
}

/** A file, or one of its hits. */
export interface Row {
  key: string;
  file: FileResult;
  hit?: TextHit;
}

export function resultOf(found: FileHits): FileResult {
  return { ...found, all: found.hits };
}

export function merged(files: FileResult[], newer: FileResult[]): FileResult[] {
  const byPath = new Map(newer.map((file) => [file.path, file]));
  return files.map((file) => byPath.get(file.path) ?? file);
}

// A file's rows are made once, so that more results neither make them again nor redraw them.
const madeRows = new WeakMap<FileResult, Row[]>();

function rowsOfFile(file: FileResult): Row[] {
  const rows = madeRows.get(file) ?? [
    { key: `/${file.path}`, file },
    ...file.hits.map((hit) => ({ key: `${hit.from}/${file.path}`, file, hit })),
  ];
  madeRows.set(file, rows);
  return rows;
}

export function rowsOf(files: FileResult[], collapsed: ReadonlySet<string>): Row[] {
  const folded = new Set(collapsed); // a reactive set would note each of thousands of look-ups
  return files.flatMap((file) => (folded.has(file.path) ? rowsOfFile(file).slice(0, 1) : rowsOfFile(file)));
}

/** The file's hits after the user has edited it, still without the dismissed ones. */
export function afterEditing(old: FileResult, fresh: FileHits): FileResult {
  const shown = new Set(old.hits);
  if (fresh.hits.length === old.all.length) {
    const kept = old.all.map((hit) => shown.has(hit));
    return { ...resultOf(fresh), hits: fresh.hits.filter((_, index) => kept[index]) };
  }
  // Hits can only be told apart by their surroundings now. In doubt one stays out, and so is not replaced.
  const lineOf = ({ before, text, after }: TextHit): string => `${before}\0${text}\0${after}`;
  const dismissed = new Set(old.all.filter((hit) => !shown.has(hit)).map(lineOf));
  return { ...resultOf(fresh), hits: fresh.hits.filter((hit) => !dismissed.has(lineOf(hit))) };
}

/** The hits that are left after edits to others. What a replacement put in is no new hit. */
export function afterReplacing(old: FileResult, edits: HitEdit[], fresh: FileHits): FileResult {
  const growth = new Map(edits.map(({ from, to, text }) => [from, text.length - (to - from)]));
  const left = new Set<number>();
  let shift = 0;
  for (const { from } of old.hits) {
    if (!growth.has(from)) left.add(from + shift);
    shift += growth.get(from) ?? 0;
  }
  return { ...resultOf(fresh), hits: fresh.hits.filter(({ from }) => left.has(from)) };
}

export function withEdits(text: string, edits: HitEdit[]): string {
  const pieces = edits.map(({ from, text: put }, index) => text.slice(edits[index - 1]?.to ?? 0, from) + put);
  return pieces.join('') + text.slice(edits.at(-1)?.to ?? 0);
}

const leadLength = 16;
const longestShown = 200;

/** The end of what stands before a hit, short enough to leave the hit in view in a narrow bar. */
export function leadOf(before: string): string {
  const lead = before.trimStart();
  if (lead.length <= leadLength) return lead;
  const end = Array.from(lead).slice(-leadLength).join('');
  return `…${end.replace(/^\S{0,8}\s+/, '')}`;
}

export function oneLine(text: string): string {
  return text.slice(0, longestShown).replaceAll('\n', '↵');
}
