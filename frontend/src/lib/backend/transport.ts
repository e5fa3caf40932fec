import type { Push } from './generated';

/** How the page reaches the Go services. */
export interface Transport {
  call(service: string, method: string, args: unknown[]): Promise<unknown>;
  listen(onPush: (push: Push) => void): void;
}
