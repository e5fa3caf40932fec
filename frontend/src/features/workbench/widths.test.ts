import { expect, test } from 'vitest';
import { fitPanels, leastWidths } from './widths';

test('wanted widths are kept where they fit', () => {
  expect(fitPanels(1400, { side: 300, agent: 500 })).toEqual({ side: 300, agent: 500 });
  expect(fitPanels(1400, { side: 0, agent: 1000 })).toEqual({ side: 0, agent: 1000 });
});

test.each([400, 800, 980, 1396, 3796])('in %d pixels every panel has its least width', (room) => {
  const least = leastWidths(room);
  for (const wanted of [{}, { side: 5000, agent: 5000 }, { side: 1, agent: 1 }]) {
    const { side, agent } = fitPanels(room, wanted);
    expect(side).toBeGreaterThanOrEqual(least.side);
    expect(agent).toBeGreaterThanOrEqual(least.agent);
    expect(room - side - agent).toBeGreaterThanOrEqual(least.editor);
  }
});
