import type { Block, Zone, ZoneName } from '$lib/backend';
import { t } from '$lib/i18n';

export const zoneNames: ZoneName[] = ['prefix', 'history', 'tail'];

export const zoneLooks: Record<ZoneName, { title: string; about: string; fill: string; color: string }> = {
  prefix: {
    title: t('Prefix'),
    about: t('Instructions and tools, which rarely change'),
    fill: 'bg-zone-prefix',
    color: 'var(--color-zone-prefix)',
  },
  history: {
    title: t('History'),
    about: t('Messages, calls and results; it grows until it is compacted'),
    fill: 'bg-zone-history',
    color: 'var(--color-zone-history)',
  },
  tail: {
    title: t('Tail'),
    about: t('The project’s present state, which may change at any step'),
    fill: 'bg-zone-tail',
    color: 'var(--color-zone-tail)',
  },
};

/** A zone's heading, or one of its blocks. */
export interface OutlineRow {
  key: string;
  zone: Zone;
  block?: Block;
}

/** Flattens the zones for a virtual list. A block keeps its key from one step to the next, also across a compaction. */
export function outline(zones: Zone[], isFolded: (zone: ZoneName) => boolean): OutlineRow[] {
  const seen = new Map<string, number>();
  const keyOf = (zone: Zone, { kind, name, label, eventId }: Block): string => {
    const identity = `${zone.name}:${kind}:${zone.name === 'history' ? eventId : name || label}`;
    const count = (seen.get(identity) ?? 0) + 1;
    seen.set(identity, count);
    return `${identity}:${count}`;
  };
  return zones.flatMap((zone) => {
    const blocks = isFolded(zone.name) ? [] : zone.blocks;
    return [{ key: zone.name, zone }, ...blocks.map((block) => ({ key: keyOf(zone, block), zone, block }))];
  });
}
