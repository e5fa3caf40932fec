import { commands, inMenu, type Command } from '$lib/commands.svelte';
import { t } from '$lib/i18n';
import { editingActions, insertLineAbove } from './actions';
import { keepFieldHistories } from './field';
import { findCommands } from './find/commands';
import { followFocus } from './focus';
import { formCommands } from './form/commands';
import { jupyterCommands } from './jupyter/commands';
import { paneCommands } from './panes/commands';
import { endWalksOnRelease } from './panes/walk';
import { previewCommands } from './preview/commands';
import { tabs } from './tabs.svelte';
import { inText, onEditor } from './target';
import { textCommands } from './textCommands';

const fileCommands: Command[] = [
  {
    id: 'file.save',
    title: t('Save'),
    group: 'save',
    shortcut: 'Mod+KeyS',
    enabled: () => tabs.active?.file?.buffer !== undefined,
    run: () => tabs.active?.file?.save(),
  },
  {
    id: 'file.saveAll',
    title: t('Save All'),
    group: 'save',
    shortcut: 'Mod+Alt+KeyS',
    enabled: () => tabs.unsaved.length > 0,
    run: () => tabs.save(tabs.unsaved),
  },
  {
    id: 'tab.close',
    title: t('Close Tab'),
    group: 'close',
    shortcut: 'Mod+KeyW',
    browserShortcut: 'Alt+KeyW',
    enabled: () => tabs.active !== undefined,
    run: async () => {
      if (tabs.active) await tabs.close(tabs.active);
      await tabs.focus();
    },
  },
  {
    id: 'tab.reopen',
    title: t('Reopen Closed Tab'),
    group: 'close',
    shortcut: 'Mod+Shift+KeyT',
    browserShortcut: 'Alt+Shift+KeyT',
    enabled: () => tabs.closed.length > 0,
    run: () => tabs.reopenClosed(),
  },
];

const codeCommands = editingActions.map(({ action, ...command }): Command => ({
  ...command,
  group: 'code',
  // These keys also allow a waiting call, which they should do while its proposal is being amended.
  when: action === insertLineAbove ? () => inText() && tabs.active?.file !== undefined : inText,
  ...onEditor(action),
}));

export function registerEditorCommands(): void {
  followFocus();
  keepFieldHistories();
  endWalksOnRelease();
  commands.register(
    ...inMenu('File', fileCommands),
    ...inMenu('Edit', [...textCommands, ...codeCommands]),
    ...findCommands,
    ...paneCommands,
    ...previewCommands,
    ...jupyterCommands,
    ...formCommands,
  );
}
