import Anser from 'anser';
import type { Span } from '$lib/markdown/highlight';

/** Indexed by which of red (1), green (2) and blue (4) are strong, as terminals number their colours. */
const hues = [
  '',
  'text-danger',
  'text-success',
  'text-warning',
  'text-accent',
  'text-syntax-keyword',
  'text-syntax-type',
];
const decorations: Partial<Record<Anser.DecorationName, string>> = {
  bold: 'font-semibold',
  italic: 'italic',
  underline: 'underline',
  strikethrough: 'line-through',
};

/* eslint-disable no-control-regex -- terminal sequences are made of control characters */
const titlesAndLinks = /\x1b\][^\x07\x1b\n]*(?:\x07|\x1b\\)?/g;
const unfinishedSequence = /\x1b(?:\[[\d;?]*)?$/;
const toFirstColumn = /\x1b\[[01]?G/g;
const otherSequences = /\x1b\[[\d;?]*[A-Za-ln-z]|\x1b[()][\w]|\x1b[=>78]|[\x00-\x08\x0b\x0c\x0e-\x1a]/g;
/* eslint-enable no-control-regex */

/** Any colour becomes the theme's colour of the nearest hue, so it can be read in both themes. */
function hueOf(rgb: string | null): string {
  if (!rgb) return '';
  const channels = rgb.split(',').map(Number);
  const [low, high] = [Math.min(...channels), Math.max(...channels)];
  if (high - low < 40) return '';
  return (
    hues[channels.reduce((bits, channel, at) => bits + (channel > (low + high) / 2 ? 1 << at : 0), 0)] ?? ''
  );
}

function classesOf({ fg, bg, decorations: styles }: Anser.AnserJsonEntry): string {
  const isGrey = styles.includes('dim') || fg === '85, 85, 85';
  const colour = hueOf(bg) || hueOf(fg) || (isGrey ? 'text-muted' : '');
  return [colour, ...styles.map((style) => decorations[style])].filter(Boolean).join(' ');
}

/** Turns terminal output into lines of styled text. Text after a carriage return replaces its line. */
export function ansiLines(output: string): Span[][] {
  const cleaned = output
    .replace(titlesAndLinks, '')
    .replace(unfinishedSequence, '')
    .replace(toFirstColumn, '\r')
    .replace(otherSequences, '');
  const lines: Span[][] = [];
  let line: Span[] = [];
  let returned = false;
  for (const chunk of Anser.ansiToJson(cleaned, { remove_empty: true })) {
    const classes = classesOf(chunk);
    for (const text of chunk.content.split(/([\r\n])/).filter(Boolean)) {
      if (text === '\n') lines.push(line);
      if (text === '\n' || (returned && text !== '\r')) line = [];
      if (text !== '\n' && text !== '\r') line.push({ text, classes });
      returned = text === '\r';
    }
  }
  return line.length > 0 ? [...lines, line] : lines;
}
