import { settings } from '$features/settings/settings.svelte';
import { setup } from '$features/setup/setup.svelte';
import type { Layer } from '$lib/backend';

/** What a model is picked for: the session, unless it is for a setting that names one. */
export interface Purpose {
  setting?: { key: string; layer: Layer };
}

/** Whether the model picker is open, and what for. */
class Picker {
  purpose = $state.raw<Purpose>();

  /** With no connection to pick from, it leads to the set-up. */
  open(purpose: Purpose = {}): void {
    if (settings.profiles.some(({ ready }) => ready)) this.purpose = purpose;
    else setup.open();
  }

  close = (): void => {
    this.purpose = undefined;
  };
}

export const picker = new Picker();
