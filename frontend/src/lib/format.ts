/** "1 file", "3 files". */
export function count(amount: number, one: string, many = `${one}s`): string {
  return `${formatInteger(amount)} ${amount === 1 ? one : many}`;
}

export function formatInteger(amount: number): string {
  return amount.toLocaleString('en-US');
}

function shorten(amount: number): string {
  return String(amount < 10 ? Math.round(amount * 10) / 10 : Math.round(amount));
}

/** "950", "4.1k", "41k", "1.2M". */
export function formatTokens(tokens: number): string {
  if (tokens < 1000) return String(tokens);
  return tokens < 999_500 ? `${shorten(tokens / 1000)}k` : `${shorten(tokens / 1_000_000)}M`;
}

/** "31k → 6k". */
export function formatSaving({ before, after }: { before: number; after: number }): string {
  return `${formatTokens(before)} → ${formatTokens(after)}`;
}

export function formatBytes(bytes: number): string {
  if (bytes < 1000) return `${bytes} B`;
  return bytes < 999_500 ? `${shorten(bytes / 1000)} kB` : `${shorten(bytes / 1_000_000)} MB`;
}

/** Whole seconds, as a clock counts them: "8s", "2m 5s", "1h 3m". */
export function formatSeconds(seconds: number): string {
  const minutes = Math.floor(seconds / 60);
  if (minutes === 0) return `${seconds}s`;
  return minutes < 60 ? `${minutes}m ${seconds % 60}s` : `${Math.floor(minutes / 60)}h ${minutes % 60}m`;
}

export function formatDuration(ms: number): string {
  if (ms < 1) return '<1ms';
  if (ms < 100) return `${Math.round(ms)}ms`;
  return ms < 9950 ? `${(ms / 1000).toFixed(1)}s` : formatSeconds(Math.round(ms / 1000));
}

/** US dollars, with enough places that a small cost doesn't read as none. */
export function formatCost(dollars: number): string {
  if (dollars < 0.001) return '<$0.001';
  return `$${dollars.toFixed(dollars < 0.1 ? 3 : 2)}`;
}

/** Rounds down, so that only the whole reads as 100%. */
export function formatShare(part: number, whole: number): string {
  return `${whole > 0 ? Math.floor((part * 100) / whole) : 0}%`;
}

export function formatMoment(time: string): string {
  return new Date(time).toLocaleString('en-US', { dateStyle: 'medium', timeStyle: 'short' });
}
