import { isDesktop } from './backend';
import { t } from './i18n';
import { notices } from './notices.svelte';
import { sameShortcut, shortcutLabel, shortcutOf } from './shortcut';

export const menuNames = [
  'File',
  'Edit',
  'View',
  'Go',
  'Agent',
  'Review',
  'Git',
  'Terminal',
  'Help',
] as const;
export type MenuName = (typeof menuNames)[number];

export function menuTitle(menu: MenuName): string {
  return {
    File: t('menu|File'),
    Edit: t('menu|Edit'),
    View: t('menu|View'),
    Go: t('menu|Go'),
    Agent: t('menu|Agent'),
    Review: t('menu|Review'),
    Git: t('menu|Git'),
    Terminal: t('menu|Terminal'),
    Help: t('menu|Help'),
  }[menu];
}

export interface Command {
  id: string;
  title: string;
  menu?: MenuName;
  /** Menus draw a line between groups. */
  group?: string;
  /** The title of the submenu that holds it. */
  submenu?: string;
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

/** The shortcuts in force, the one to show first. */
export function shortcutsOf({ id, shortcut, browserShortcut }: Command): string[] {
  const rebound = commands.rebound.get(id);
  const all = rebound === undefined ? [isDesktop ? undefined : browserShortcut, shortcut] : [rebound];
  return all.filter((keys): keys is string => Boolean(keys));
}

/** The keys to show beside a command, or '' if it has none. */
export function keysOf(command: Command | undefined): string {
  const [first] = command ? shortcutsOf(command) : [];
  return first ? shortcutLabel(first) : '';
}

/** Every action of the window. Menus and shortcuts are views of this list. */
class Commands {
  all = $state.raw<Command[]>([]);
  /** The user's shortcuts by command. An empty one means none. */
  rebound = $state.raw<ReadonlyMap<string, string>>(new Map());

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
      if (!command) throw new Error(t('There is no command named {id}.', { id }));
      if (isEnabled(command)) await command.run();
    } catch (reason) {
      notices.report(reason);
    }
  }

  /** The command that a key press stands for just now. */
  forKey(event: KeyboardEvent): Command | undefined {
    const pressed = shortcutOf(event);
    const bound = this.boundTo(pressed).filter(
      ({ id, handledByField }) => !handledByField || this.rebound.has(id),
    );
    const holding = bound.filter(({ when }) => when?.() ?? true);
    return holding.find(({ id }) => this.rebound.has(id)) ?? holding.find(({ when }) => when) ?? holding[0];
  }

  boundTo(shortcut: string): Command[] {
    return this.all.filter((each) => shortcutsOf(each).some((keys) => sameShortcut(keys, shortcut)));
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
