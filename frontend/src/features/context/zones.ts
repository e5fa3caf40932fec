import type { Block, Zone, ZoneName } from '$lib/backend';

export const zoneLooks: Record<ZoneName, { title: string; about: string; fill: string }> = {
  prefix: {
    title: 'Prefix',
    about: 'Instructions and tools, the same at every step',
    fill: 'bg-zone-prefix',
  },
  history: { title: 'History', about: 'Messages, calls and results; it only grows', fill: 'bg-zone-history' },
  tail: {
    title: 'Tail',
    about: 'The project’s present state, which may change at any step',
    fill: 'bg-zone-tail',
  },
};

/** A zone's heading, or one of its blocks. */
export interface OutlineRow {
  key: string;
  zone: Zone;
  block?: Block;
}

/** Flattens the zones for a virtual list. A block keeps its key from one step to the next. */
export function outline(zones: Zone[], isFolded: (zone: ZoneName) => boolean): OutlineRow[] {
  return zones.flatMap((zone) => {
    const blocks = isFolded(zone.name) ? [] : zone.blocks;
    return [
      { key: zone.name, zone },
      ...blocks.map((block, index) => ({ key: `${zone.name}:${index}:${block.label}`, zone, block })),
    ];
  });
}
