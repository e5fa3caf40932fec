import { messageOf } from './notices.svelte';

/** Something the user tries whose progress and outcome show in place. Only the latest try counts. */
export class Attempt {
  #outcome = $state<'none' | 'busy' | 'succeeded'>('none');
  problem = $state('');
  #latest = 0;

  busy = $derived(this.#outcome === 'busy');
  succeeded = $derived(this.#outcome === 'succeeded');

  /** Resolves with the job's result, or with nothing if it failed or was overtaken. */
  async run<Result>(job: () => Promise<Result>): Promise<Result | undefined> {
    this.reset();
    const mine = this.#latest;
    this.#outcome = 'busy';
    try {
      const result = await job();
      if (mine !== this.#latest) return undefined;
      this.#outcome = 'succeeded';
      return result;
    } catch (reason) {
      if (mine !== this.#latest) return undefined;
      this.#outcome = 'none';
      this.problem = messageOf(reason);
      return undefined;
    }
  }

  reset(): void {
    this.#latest++;
    this.#outcome = 'none';
    this.problem = '';
  }
}
