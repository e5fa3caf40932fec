import { showBottomView } from '$features/workbench/bottomViews';
import { Attempt } from '$lib/attempt.svelte';
import type { CodePlace } from '$lib/backend';

/** What the References panel lists. */
class References {
  name = $state('');
  places = $state.raw<CodePlace[]>([]);
  readonly finding = new Attempt();

  async show(name: string, find: () => Promise<CodePlace[]>): Promise<void> {
    this.name = name;
    this.places = [];
    const found = this.finding.run(find);
    await showBottomView('references');
    const places = await found;
    if (places) this.places = places;
  }

  clear(): void {
    this.name = '';
    this.places = [];
    this.finding.reset();
  }
}

export const references = new References();
