/** Which of the workbench's own dialogs is open. */
export const dialogs = $state<{ open?: 'folder' | 'shortcuts' }>({});
