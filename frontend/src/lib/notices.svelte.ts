export interface Notice {
  id: number;
  message: string;
}

export function messageOf(reason: unknown): string {
  return reason instanceof Error ? reason.message : String(reason);
}

/** Failures that have no better place on screen than a toast. */
class Notices {
  all = $state<Notice[]>([]);
  #nextId = 1;

  report = (reason: unknown): void => {
    const message = messageOf(reason);
    if (!this.all.some((notice) => notice.message === message))
      this.all.push({ id: this.#nextId++, message });
  };

  dismiss(id: number): void {
    this.all = this.all.filter((notice) => notice.id !== id);
  }
}

export const notices = new Notices();
