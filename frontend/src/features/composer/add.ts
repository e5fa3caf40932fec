/** Mentions files or folders in the message that is being written, and brings up the composer. */
export async function addPaths(paths: { path: string; folder: boolean }[]): Promise<void> {}

/** Puts text, such as a terminal's output, in the message that is being written, and brings up the composer. */
export async function addText(label: string, text: string): Promise<void> {}
