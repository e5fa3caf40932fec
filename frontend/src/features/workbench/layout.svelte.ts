import { recall, remember } from '$lib/remembered';

export type SideViewId =
  'explorer' | 'search' | 'git' | 'context' | 'sessions' | 'tasks' | 'extensions' | 'settings';
export type BottomViewId = 'terminal' | 'problems' | 'references';

/** Widths are in pixels, so that a wider window gives its room to the editor. Unset ones suit the window. */
interface Arrangement {
  sideView: SideViewId;
  sideOpen: boolean;
  sideWidth?: number;
  agentOpen: boolean;
  agentWidth?: number;
  bottomView: BottomViewId;
  bottomOpen: boolean;
  /** In percent of the height. */
  bottomShare?: number;
}

const rememberedKey = 'workbench.layout';
const initial: Arrangement = {
  sideView: 'explorer',
  sideOpen: true,
  agentOpen: true,
  bottomView: 'terminal',
  bottomOpen: false,
};

class Layout {
  now = $state.raw(initial);

  restore(): void {
    this.now = { ...initial, ...recall(rememberedKey, {}) };
  }

  change(part: Partial<Arrangement>): void {
    this.now = { ...this.now, ...part };
    remember(rememberedKey, this.now, 'app');
  }

  shows(view: SideViewId | BottomViewId): boolean {
    const { sideOpen, sideView, bottomOpen, bottomView } = this.now;
    return (sideOpen && sideView === view) || (bottomOpen && bottomView === view);
  }
}

export const layout = new Layout();
