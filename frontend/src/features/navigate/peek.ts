import type { TextBuffer } from '$features/editor/buffer.svelte';
import type { Position } from './query';

let restore: (() => void) | undefined;

export function isPeeking(): boolean {
  return restore !== undefined;
}

/** Shows a place in a buffer until `endPeek` puts selection and scroll position back. */
export function peek(buffer: TextBuffer, { line, column }: Position): void {
  if (!restore) {
    const { selection, doc } = buffer.state;
    const effects = buffer.view?.scrollSnapshot();
    restore = () => buffer.text === doc && buffer.edit({ selection, effects });
  }
  buffer.goTo(line, column);
}

export function endPeek(): void {
  restore?.();
  restore = undefined;
}
