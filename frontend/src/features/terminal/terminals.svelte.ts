import { tick } from 'svelte';
import { SvelteMap } from 'svelte/reactivity';
import { tabs } from '$features/editor/tabs.svelte';
import { showBottomView } from '$features/workbench/bottomViews';
import { layout } from '$features/workbench/layout.svelte';
import { backend, onPush, type TerminalTab } from '$lib/backend';
import { messageOf, notices } from '$lib/notices.svelte';
import { root } from '$lib/paths';
import { recall, remember } from '$lib/remembered';
import { coalesced, queue } from '$lib/turns';
import type { Screen } from './screen';

const activeKey = 'terminal.active';

export function terminalHasFocus(): boolean {
  return Boolean(document.activeElement?.closest('[data-terminal]'));
}

/** The project's shells and the agent's jobs. The backend owns them, so they outlive the page. */
class Terminals {
  all = $state.raw<TerminalTab[]>([]);
  /** Why no terminal could be shown. */
  problem = $state('');
  starting = $state(false);
  hasSelection = $state(false);
  #activeId = $state('');
  readonly #screens = new SvelteMap<string, Screen>();
  readonly #enqueue = queue();

  active = $derived(
    this.all.find(({ id }) => id === this.#activeId) ?? this.all.findLast(({ job }) => !job) ?? this.all[0],
  );
  screen = $derived(this.active && this.#screens.get(this.active.id));

  constructor() {
    onPush('terminal', ({ terminal }) => {
      if (terminal?.id) this.#screens.get(terminal.id)?.wire.catchUp();
      else this.#refresh().catch(notices.report);
    });
    onPush('resync', () => {
      for (const screen of this.#screens.values()) screen.wire.catchUp();
      if (this.all.length > 0) this.#refresh().catch(notices.report);
    });
  }

  /** Lists the terminals, and starts a shell unless there is one, or the user was watching a job. */
  async ensure(): Promise<void> {
    this.starting = true;
    this.problem = '';
    this.#activeId ||= recall(activeKey, '');
    await this.#enqueue(async () => {
      await this.#list();
      if (this.all.every(({ id, job }) => job && id !== this.#activeId)) await this.#start(root);
    }).catch((reason: unknown) => (this.problem = messageOf(reason)));
    this.starting = false;
  }

  /** Starts a shell in a folder of the project, and brings it up. */
  async open(folder = root): Promise<void> {
    await this.#enqueue(() => this.#start(folder));
    await showBottomView('terminal');
  }

  select(id: string): void {
    this.#activeId = id;
    remember(activeKey, id, 'project');
  }

  /** Selects a neighbour of the active tab, going round at the ends. */
  step(by: 1 | -1): void {
    const index = this.all.findIndex((tab) => tab === this.active);
    this.select(this.all.at((index + by) % this.all.length)?.id ?? '');
  }

  /** Stops a job that runs, and closes any other tab. */
  end({ id, job, state }: TerminalTab): Promise<void> {
    return job && state === 'running' ? backend.terminal.Stop(id) : backend.terminal.Close(id);
  }

  async prepareScreen(id: string): Promise<void> {
    try {
      const { Screen, loadFont } = await import('./screen');
      await loadFont();
      const tab = this.all.find((each) => each.id === id);
      if (tab && !this.#screens.has(id)) this.#screens.set(id, new Screen(tab));
    } catch (reason) {
      this.problem = messageOf(reason);
    }
  }

  hide(): Promise<void> {
    layout.change({ bottomOpen: false });
    return tabs.focus();
  }

  async #start(folder: string): Promise<void> {
    const { cols = 80, rows = 24 } = this.screen?.terminal ?? {};
    const { id } = await backend.terminal.Open(folder, cols, rows);
    this.problem = '';
    await this.#list();
    this.select(id);
  }

  #refresh = coalesced(() => this.#list(), this.#enqueue);

  async #list(): Promise<void> {
    const all = await backend.terminal.List();
    const gone = (id: string): boolean => !all.some((tab) => tab.id === id);
    const focusLost = terminalHasFocus() && this.active && gone(this.active.id);
    this.all = all;
    await tick();
    for (const [id, screen] of [...this.#screens].filter(([each]) => gone(each))) {
      screen.dispose();
      this.#screens.delete(id);
    }
    if (focusLost) await (all.length > 0 ? showBottomView('terminal') : this.hide());
  }
}

export const terminals = new Terminals();
