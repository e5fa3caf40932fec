import { recall, remember } from '$lib/remembered';

export type SideViewId = 'explorer' | 'git' | 'context' | 'sessions' | 'settings';

/** Widths are in pixels, so that a wider window gives its room to the editor. Unset ones suit the window. */
interface Arrangement {
  sideView: SideViewId;
  sideOpen: boolean;
  sideWidth?: number;
  agentOpen: boolean;
  agentWidth?: number;
}

const rememberedKey = 'workbench.layout';
const initial: Arrangement = { sideView: 'explorer', sideOpen: true, agentOpen: true };

class Layout {
  now = $state.raw(initial);

  restore(): void {
    this.now = { ...initial, ...recall(rememberedKey, {}) };
  }

  change(part: Partial<Arrangement>): void {
    this.now = { ...this.now, ...part };
    remember(rememberedKey, this.now, 'app');
  }

  shows(view: SideViewId): boolean {
    return this.now.sideOpen && this.now.sideView === view;
  }
}

export const layout = new Layout();
