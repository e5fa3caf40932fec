import type { IBuffer, IBufferCellPosition, Terminal } from '@xterm/xterm';

/** How many rows of one wrapped line are read, to each side. */
const mostWraps = 20;

/** A line as it was printed, with the cell of each of its UTF-16 units. */
export interface Line {
  text: string;
  cells: IBufferCellPosition[];
}

/** Reads the line that a row, counted from 0, is part of. */
export function lineAround(buffer: IBuffer, row: number): Line {
  let first = row;
  while (first > Math.max(row - mostWraps, 0) && buffer.getLine(first)?.isWrapped) first--;
  const line: Line = { text: '', cells: [] };
  for (let y = first; y === first || (y <= row + mostWraps && buffer.getLine(y)?.isWrapped); y++) {
    const cells = buffer.getLine(y);
    for (let x = 0; cells && x < cells.length; x++) {
      // Empty for the second half of a wide character, and for the gap that one leaves where it wraps.
      const gap = x === cells.length - 1 || cells.getCell(x)?.getWidth() === 0;
      const characters = cells.getCell(x)?.getChars() || (gap ? '' : ' ');
      line.text += characters;
      while (line.cells.length < line.text.length) line.cells.push({ x: x + 1, y: y + 1 });
    }
  }
  return line;
}

/** The text of the last rows that have any, as many as fit the screen. */
export function lastScreenful({ buffer: { active }, rows }: Terminal): string {
  let end = active.length;
  while (end > 0 && !active.getLine(end - 1)?.translateToString(true)) end--;
  let text = '';
  for (let y = Math.max(end - rows, 0); y < end; y++) {
    const line = active.getLine(y);
    text += (line?.isWrapped ? '' : '\n') + (line?.translateToString(true) ?? '');
  }
  return text.replace(/^\n+/, '').trimEnd();
}
