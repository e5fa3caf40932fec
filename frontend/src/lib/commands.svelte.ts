import { isDesktop } from './backend';
import { notices } from './notices.svelte';
import { matchesShortcut, shortcutLabel } from './shortcut';

export const menuNames = ['File', 'Edit', 'View', 'Go', 'Agent', 'Review', 'Git', 'Terminal', 'Help'] as const;
export type MenuName = (typeof menuNames)[number];

export interface Command {
  id: string;
  title: string;
  menu?: MenuName;
  /** Menus draw a line between groups. */
  group?: string;
  /** Such as 'Mod+Shift+KeyE'. */
  shortcut?: string;
  /** A second shortcut for browsers, where they keep the first for themselves. */
  browserShortcut?: string;
  /** The shortcut is only shown: whichever text field has the focus handles it. */
  handledByField?: boolean;
  /** The shortcut holds only then, and goes before one that always holds. */
  when?: () => boolean;
  enabled?: () => boolean;
  checked?: () => boolean;
  run: () => unknown;
}

export function inMenu(menu: MenuName, list: Command[]): Command[] {
  return list.map((command) => ({ ...command, menu }));
}

export function isEnabled(command: Command): boolean {
  return command.enabled?.() ?? true;
}

function shortcutsOf(command: Command): string[] {
  return [isDesktop ? undefined : command.browserShortcut, command.shortcut].filter(
    (keys) => keys !== undefined,
  );
}

/** The keys to show beside a command, or '' if it has none. */
export function keysOf(command: Command | undefined): string {
  const [first] = command ? shortcutsOf(command) : [];
  return first ? shortcutLabel(first) : '';
}

/** Every action of the window. Menus and shortcuts are views of this list. */
class Commands {
  all = $state.raw<Command[]>([]);

  /** A command replaces an earlier one with the same id. */
  register(...list: Command[]): void {
    this.all = [...this.all.filter((old) => !list.some(({ id }) => id === old.id)), ...list];
  }

  find(id: string): Command | undefined {
    return this.all.find((command) => command.id === id);
  }

  /** Runs a command if it is enabled. A failure becomes a notice. */
  async run(id: string): Promise<void> {
    try {
      const command = this.find(id);
      if (!command) throw new Error(`There is no command named ${id}.`);
      if (isEnabled(command)) await command.run();
    } catch (reason) {
      notices.report(reason);
    }
  }

  /** The command that a key press stands for just now. */
  forKey(event: KeyboardEvent): Command | undefined {
    const bound = this.all.filter(
      (each) => !each.handledByField && shortcutsOf(each).some((keys) => matchesShortcut(event, keys)),
    );
    return bound.find(({ when }) => when?.()) ?? bound.find(({ when }) => !when);
  }

  handleKey = (event: KeyboardEvent): void => {
    if (event.defaultPrevented || event.isComposing) return;
    const command = this.forKey(event);
    if (!command) return;
    // Also when the command can't run, or a browser would offer to save the page on Ctrl+S.
    event.preventDefault();
    if (!document.querySelector('[aria-modal="true"]')) void this.run(command.id);
  };
}

export const commands = new Commands();
