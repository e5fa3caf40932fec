import type { Step, ZoneName } from '$lib/backend';
import { zoneNames } from './zones';

export const markKinds = ['miss', 'compaction', 'summary', 'milestone'] as const;
export type MarkKind = (typeof markKinds)[number];

/** One step, or in a long session the largest of several neighbours, with the marks of them all. */
export interface Bar {
  tallest: Step;
  marks: MarkKind[];
  /** The step that a click leads to: the one with a mark, if there is one. */
  target: Step;
}

export interface Segment {
  zone: ZoneName;
  cached: boolean;
  from: number;
  to: number;
}

const slotWidths = { least: 3, most: 28 };
/** Any further above the bars, the window would flatten them. */
const windowInSight = 2;

export function marksOf(step: Step): MarkKind[] {
  const has = {
    miss: step.miss,
    compaction: step.compacted,
    summary: step.summary,
    milestone: step.milestone,
  };
  return markKinds.filter((kind) => has[kind]);
}

function barOf(steps: Step[]): Bar {
  const tallest = steps.reduce((most, step) => (step.size.tokens > most.size.tokens ? step : most));
  const marked = steps.filter((step) => marksOf(step).length > 0);
  const marks = new Set(marked.flatMap(marksOf));
  return { tallest, marks: markKinds.filter((kind) => marks.has(kind)), target: marked[0] ?? tallest };
}

/** Fits any number of steps into a width in pixels. Each bar has `slot` of them, and stands for `perBar` steps. */
export function layOut(steps: Step[], width: number): { bars: Bar[]; perBar: number; slot: number } {
  const room = Math.max(Math.floor(width / slotWidths.least), 1);
  const perBar = Math.max(Math.ceil(steps.length / room), 1);
  const bars = Array.from({ length: Math.ceil(steps.length / perBar) }, (_, index) =>
    barOf(steps.slice(index * perBar, (index + 1) * perBar)),
  );
  return { bars, perBar, slot: Math.min(width / Math.max(bars.length, 1), slotWidths.most) };
}

/** The tokens at the top of the chart: the window if it is near, else the tallest bar. */
export function ceilingOf(tallest: number, window: number): number {
  return Math.max(window <= tallest * windowInSight ? window : 0, tallest, 1);
}

/** A step's zones from the bottom up, in tokens. A cache holds the start of a request. */
export function segmentsOf({ size, cachedTokens }: Step): Segment[] {
  let reached = 0;
  return zoneNames
    .flatMap((zone) => {
      const [from, to] = [reached, (reached += size[zone])];
      const split = Math.min(Math.max(cachedTokens, from), to);
      return [
        { zone, cached: true, from, to: split },
        { zone, cached: false, from: split, to },
      ];
    })
    .filter(({ from, to }) => to > from);
}

/** The step that a key moves the scrubber to, if it is one of its keys. */
export function stepAfterKey(key: string, step: number, steps: number): number | undefined {
  const page = Math.max(Math.round(steps / 10), 10);
  const moves: Record<string, number> = {
    ArrowLeft: step - 1,
    ArrowDown: step - 1,
    ArrowRight: step + 1,
    ArrowUp: step + 1,
    PageDown: step - page,
    PageUp: step + page,
    Home: 1,
    End: steps,
  };
  return moves[key];
}
