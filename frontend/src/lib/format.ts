import { language, t } from './i18n';

const decimalMark = (0.5).toLocaleString(language).charAt(1);

/** "1 file", "3 files". */
export function count(amount: number, one: string, many = `${one}s`): string {
  return `${formatInteger(amount)} ${amount === 1 ? one : many}`;
}

export function formatInteger(amount: number): string {
  return amount.toLocaleString(language);
}

function fixed(amount: number, places: number): string {
  return amount.toFixed(places).replace('.', decimalMark);
}

function shorten(amount: number): string {
  return String(amount < 10 ? Math.round(amount * 10) / 10 : Math.round(amount)).replace('.', decimalMark);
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
  if (bytes < 1000) return t('{size} B', { size: bytes });
  return bytes < 999_500
    ? t('{size} kB', { size: shorten(bytes / 1000) })
    : t('{size} MB', { size: shorten(bytes / 1_000_000) });
}

/** Whole seconds, as a clock counts them: "8s", "2m 5s", "1h 3m". */
export function formatSeconds(seconds: number): string {
  const minutes = Math.floor(seconds / 60);
  if (minutes === 0) return t('{seconds}s', { seconds });
  return minutes < 60
    ? t('{minutes}m {seconds}s', { minutes, seconds: seconds % 60 })
    : t('{hours}h {minutes}m', { hours: Math.floor(minutes / 60), minutes: minutes % 60 });
}

export function formatDuration(ms: number): string {
  if (ms < 100) return t('{ms}ms', { ms: ms < 1 ? '<1' : Math.round(ms) });
  return ms < 9950 ? t('{seconds}s', { seconds: fixed(ms / 1000, 1) }) : formatSeconds(Math.round(ms / 1000));
}

/** US dollars, with enough places that a small cost doesn't read as none. */
export function formatCost(dollars: number): string {
  if (dollars < 0.001) return `<$${fixed(0.001, 3)}`;
  return `$${fixed(dollars, dollars < 0.1 ? 3 : 2)}`;
}

/** Rounds down, so that only the whole reads as 100%. */
export function formatShare(part: number, whole: number): string {
  return `${whole > 0 ? Math.floor((part * 100) / whole) : 0}%`;
}

export function formatMoment(time: string): string {
  return new Date(time).toLocaleString(language, { dateStyle: 'medium', timeStyle: 'short' });
}
