import { settings } from '$features/settings/settings.svelte';
import { recall, remember } from '$lib/remembered';

const offeredKey = 'setup.offered';

/** Whether the dialog that connects a model is open. */
class Setup {
  isOpen = $state(false);

  open(): void {
    this.isOpen = true;
  }

  /** Opens the dialog if no model is ready and it has never been dismissed. */
  offerOnce(): void {
    this.isOpen = !settings.modelReady && !recall(offeredKey, false);
  }

  close = (): void => {
    this.isOpen = false;
    remember(offeredKey, true, 'app');
  };
}

export const setup = new Setup();
