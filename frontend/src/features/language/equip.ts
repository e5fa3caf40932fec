import { Compartment } from '@codemirror/state';
import type { TextBuffer } from '$features/editor/buffer.svelte';
import type { CodeProblem } from '$lib/backend';

const slot = new Compartment();
/** A buffer outlives its view, and with it what it was given. Its marks move along with the edits. */
const given = new WeakMap<TextBuffer, { path: string; problems?: CodeProblem[] }>();

/** Gives a buffer hovers, completions and the marks for its problems. */
export async function equip(
  buffer: TextBuffer,
  path: string,
  problems: CodeProblem[],
  running: boolean,
): Promise<void> {
  if (!running && !given.has(buffer)) return;
  const { languageExtension, marking } = await import('./extension');
  const before = given.get(buffer);
  given.set(buffer, { path, problems });
  if (before?.path !== path) buffer.configure(slot, languageExtension(path));
  if (before?.problems !== problems) buffer.edit(marking(buffer.state, problems));
}
