// By pointer events: the system's drag and drop belongs to the files that are dropped on the window.
import { on } from 'svelte/events';
import { tabs, type Tab } from '../tabs.svelte';
import type { EditorPane } from './pane.svelte';

const thresholdPx = 6;
const splitShare = 0.3;

/** Before the tab at `index`, into the pane, or into a new pane `beside` it. */
interface Drop {
  pane: EditorPane;
  index?: number;
  beside?: boolean;
}

function dropAt(x: number, y: number): Drop | undefined {
  const under = document.elementFromPoint(x, y);
  const element = under?.closest('[data-editor-pane]');
  const pane = tabs.panes.all.find(({ id }) => id === element?.getAttribute('data-editor-pane'));
  if (!element || !pane) return undefined;
  if (!under?.closest('[data-tab-strip]')) {
    const { right, width } = element.getBoundingClientRect();
    return { pane, beside: !tabs.panes.full && x > right - width * splitShare };
  }
  const boxes = [...element.querySelectorAll('[data-tab]')].map((tab) => tab.getBoundingClientRect());
  return { pane, index: boxes.filter(({ left, width }) => left + width / 2 < x).length };
}

class TabDrag {
  now = $state.raw<{ tab: Tab; x: number; y: number; drop?: Drop }>();

  /** Follows a press on a tab, which becomes a drag once the pointer has moved. */
  press(tab: Tab, start: PointerEvent): void {
    if (start.button !== 0) return;
    const end = (): void => {
      this.now = undefined;
      for (const stop of listeners) stop();
    };
    const listeners = [
      on(window, 'pointermove', ({ clientX: x, clientY: y }) => {
        if (this.now || Math.hypot(x - start.clientX, y - start.clientY) > thresholdPx)
          this.now = { tab, x, y, drop: dropAt(x, y) };
      }),
      on(window, 'pointerup', () => {
        const drop = this.now?.drop;
        end();
        if (!drop) return;
        tabs.panes.move(tab, drop.beside ? tabs.panes.add(drop.pane) : drop.pane, drop.index);
        void tabs.focus();
      }),
      on(window, 'pointercancel', end),
      on(window, 'keydown', ({ key }) => key === 'Escape' && end()),
    ];
  }

  over(pane: EditorPane): Drop | undefined {
    return this.now?.drop?.pane === pane ? this.now.drop : undefined;
  }
}

export const tabDrag = new TabDrag();
