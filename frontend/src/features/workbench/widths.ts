/** Pixel widths of the panels beside the editor. 0 is collapsed. */
export interface Widths {
  side: number;
  agent: number;
}

const least = { side: 200, editor: 280, agent: 320 };

const clamp = (value: number, low: number, high: number): number => Math.max(Math.min(value, high), low);

/** The narrowest that each panel may be, scaled down if the window can't hold even that. */
export function leastWidths(room: number): typeof least {
  const scale = Math.min(room / (least.side + least.editor + least.agent), 1);
  const scaled = (px: number): number => Math.floor(px * scale);
  return { side: scaled(least.side), editor: scaled(least.editor), agent: scaled(least.agent) };
}

/** Gives the panels the widths they want, or ones that suit the window, as far as the editor leaves room. */
export function fitPanels(room: number, wanted: Partial<Widths>): Widths {
  const low = leastWidths(room);
  const spare = room - low.editor;
  const { side = clamp(room * 0.2, 240, 340), agent = clamp(room * 0.32, 360, 680) } = wanted;
  const fittedAgent = agent && Math.round(clamp(agent, low.agent, spare - (side && low.side)));
  return { side: side && Math.round(clamp(side, low.side, spare - fittedAgent)), agent: fittedAgent };
}
