/** Whether the dialog that starts a best of N is open. */
export const starting = $state({ open: false });
