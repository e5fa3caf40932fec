/** A hidden window paints nothing. */
const longestWaitMs = 1000;

let painted = Promise.resolve();

/** For work that the window is usable without, and that would hold up its first paint. */
export function firstPaint(): Promise<void> {
  return painted;
}

export function paintFirst(drawn: Promise<unknown>): void {
  painted = new Promise((resolve) => {
    void drawn.finally(() => {
      requestAnimationFrame(() => setTimeout(resolve));
      setTimeout(resolve, longestWaitMs);
    });
  });
}
