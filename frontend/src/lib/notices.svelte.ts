export interface Notice {
  id: number;
  message: string;
  /** Set if it tells of something done, and not of a failure. */
  done?: boolean;
  /** Set if it explains, and nothing has gone wrong. */
  hint?: boolean;
  action?: { label: string; run: () => unknown };
}

const offerMs = 10_000;
const pointerMs = 20_000;

export function messageOf(reason: unknown): string {
  return reason instanceof Error ? reason.message : String(reason);
}

/** Failures that have no better place on screen than a toast, and the way back from what was just done. */
class Notices {
  all = $state<Notice[]>([]);
  #nextId = 1;

  report = (reason: unknown): void => {
    const message = messageOf(reason);
    if (!this.all.some((notice) => notice.message === message))
      this.all.push({ id: this.#nextId++, message });
  };

  /** Takes the place of the offer before it, and soon goes by itself. */
  offer(message: string, action: Notice['action'], lastsMs = offerMs): Notice['id'] {
    const id = this.#nextId++;
    this.all = [...this.all.filter((notice) => !notice.done), { id, message, action, done: true }];
    if (Number.isFinite(lastsMs)) setTimeout(() => this.dismiss(id), lastsMs);
    return id;
  }

  /** Tells of a failure that stays on show where `action` leads, so the toast can go by itself. */
  pointTo(message: string, action: Notice['action']): Notice['id'] {
    const id = this.#nextId++;
    this.all.push({ id, message, action });
    setTimeout(() => this.dismiss(id), pointerMs);
    return id;
  }

  /** Explains why something else happened than was asked for, and soon goes by itself. */
  hint(message: string, action: Notice['action']): Notice['id'] {
    const id = this.#nextId++;
    this.all.push({ id, message, action, hint: true });
    setTimeout(() => this.dismiss(id), offerMs);
    return id;
  }

  dismiss(id: number): void {
    this.all = this.all.filter((notice) => notice.id !== id);
  }
}

export const notices = new Notices();
