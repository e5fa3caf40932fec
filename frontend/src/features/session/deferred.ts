import type { Call } from './entries';

/** A call through `call_tool` is shown as the call that it makes. One that names no tool stays as written. */
export function innerCall(name: string, written: string): Pick<Call, 'name' | 'arguments' | 'deferred'> {
  const outer = { name, arguments: written };
  if (name !== 'call_tool') return outer;
  try {
    const inner = JSON.parse(written) as { name?: unknown; arguments?: unknown };
    if (typeof inner.name !== 'string' || !inner.name) return outer;
    const given = inner.arguments ?? {};
    const text = typeof given === 'string' ? given : JSON.stringify(given);
    return { name: inner.name, arguments: text, deferred: true };
  } catch {
    return outer;
  }
}
