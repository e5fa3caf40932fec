import { Text } from '@codemirror/state';
import type { OpenFile } from '$features/editor/file.svelte';
import { tabs } from '$features/editor/tabs.svelte';
import { backend } from '$lib/backend';
import type { Command } from '$lib/commands.svelte';
import { t } from '$lib/i18n';
import { recall, remember } from '$lib/remembered';
import type { Authors } from './authors';

const gutterKey = 'blame.gutter';

export async function loadAuthors({ base, realPath }: OpenFile): Promise<Authors> {
  return { saved: Text.of((base?.text ?? '').split('\n')), spans: await backend.undo.Blame(realPath) };
}

class Blame {
  /** The line whose card is open. */
  asked = $state.raw<{ file: OpenFile; line: number }>();
  #gutter = $state<boolean>();

  get gutter(): boolean {
    return this.#gutter ?? recall(gutterKey, false);
  }

  toggleGutter(): void {
    this.#gutter = !this.gutter;
    remember(gutterKey, this.#gutter, 'app');
  }
}

export const blame = new Blame();

export const blameCommands: Command[] = [
  {
    id: 'blame.line',
    title: t('Who Wrote This Line?'),
    menu: 'Review',
    group: 'blame',
    shortcut: 'Mod+Alt+KeyA',
    enabled: () => tabs.active?.file?.buffer !== undefined,
    run: () => {
      const file = tabs.active?.file;
      if (file?.buffer) blame.asked = { file, line: file.buffer.cursor.line };
    },
  },
  {
    id: 'blame.gutter',
    title: t('Blame Gutter'),
    menu: 'Review',
    group: 'blame',
    checked: () => blame.gutter,
    run: () => blame.toggleGutter(),
  },
];
