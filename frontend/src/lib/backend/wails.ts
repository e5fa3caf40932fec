import type { Push } from './generated';
import type { Transport } from './transport';

type Binding = (...args: unknown[]) => Promise<unknown>;

/** What Wails puts on `window`. */
interface WailsGlobals {
  go: { service: Record<string, Record<string, Binding> | undefined> };
  runtime: {
    EventsOn(name: string, handler: (push: Push) => void): void;
    OnFileDrop(handler: (x: number, y: number, paths: string[]) => void, onlyOnTargets: boolean): void;
    ClipboardGetText(): Promise<string>;
  };
}

declare global {
  interface Window {
    go?: WailsGlobals['go'];
    runtime?: WailsGlobals['runtime'];
  }
}

/** Returns the desktop transport, or nothing in a browser. */
export function wailsTransport(): Transport | undefined {
  const { go, runtime } = window;
  if (!go || !runtime) return undefined;
  return {
    async call(service, method, args) {
      const binding = go.service[service]?.[method];
      // Not translated: only a fault in the build leads here.
      if (!binding) throw new Error(`${service}.${method} is not bound.`);
      try {
        return await binding(...args);
      } catch (reason) {
        // Wails rejects with a bare string.
        throw reason instanceof Error ? reason : new Error(String(reason));
      }
    },
    listen(onPush) {
      runtime.EventsOn('push', onPush);
    },
  };
}

/** Tells of the paths of files and folders dropped on the desktop window, which a page can't see by itself. */
export function onPathsDropped(handler: (paths: string[]) => void): void {
  window.runtime?.OnFileDrop((_x, _y, paths) => handler(paths), false);
}
