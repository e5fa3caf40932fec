import type { OpenFile } from '../file.svelte';

class EncodingDialog {
  /** The file that it is open for. */
  file = $state.raw<OpenFile>();
}

export const encodingDialog = new EncodingDialog();
