import { expect, it } from 'vitest';
import { formatBytes, formatCost, formatDuration, formatShare, formatTokens } from './format';

it('shortens counts', () => {
  expect([950, 1000, 4140, 41_230, 999_600].map(formatTokens)).toEqual(['950', '1k', '4.1k', '41k', '1M']);
  expect([12, 4140, 2_500_000].map(formatBytes)).toEqual(['12 B', '4.1 kB', '2.5 MB']);
});

it('writes durations', () => {
  expect([0, 12, 240, 9990, 59_600, 3_780_000].map(formatDuration)).toEqual([
    '<1ms',
    '12ms',
    '0.2s',
    '10s',
    '1m 0s',
    '1h 3m',
  ]);
});

it('never rounds a cost to nothing, or a part to the whole', () => {
  expect([0.0002, 0.0112, 0.18].map(formatCost)).toEqual(['<$0.001', '$0.011', '$0.18']);
  expect([formatShare(999, 1000), formatShare(29, 100), formatShare(0, 0)]).toEqual(['99%', '29%', '0%']);
});
