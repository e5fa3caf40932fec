import { backend } from './backend';
import { notices } from './notices.svelte';

const saveDelayMs = 300;

let stored: Record<string, string> = {};
const unsaved = new Map<string, boolean>();
let timer: ReturnType<typeof setTimeout> | undefined;

/** Loads the window state of the app and of the project that is open now. */
export async function loadRemembered(): Promise<void> {
  stored = await backend.window.Remembered();
}

export function recall<Value>(key: string, fallback: Value): Value {
  const json = stored[key];
  return json === undefined ? fallback : (JSON.parse(json) as Value);
}

/** Keeps a piece of window state across restarts. Writes are batched. */
export function remember(key: string, value: unknown, scope: 'app' | 'project'): void {
  const json = JSON.stringify(value);
  if (stored[key] === json) return;
  stored[key] = json;
  unsaved.set(key, scope === 'project');
  timer ??= setTimeout(() => void flushRemembered(), saveDelayMs);
}

/** Writes what is waiting. Call it before the project changes or the window closes. */
export async function flushRemembered(): Promise<void> {
  clearTimeout(timer);
  timer = undefined;
  const writes = [...unsaved].map(([key, perProject]) =>
    backend.window.Remember(key, stored[key] ?? 'null', perProject),
  );
  unsaved.clear();
  await Promise.all(writes).catch(notices.report);
}
