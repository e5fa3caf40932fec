export type SectionId = 'faults' | 'servers' | 'tools' | 'skills' | 'hooks' | 'agents';

/** How the side view is arranged. `sought` is the section that is to take the focus. */
export const sections = $state<{ closed: Partial<Record<SectionId, boolean>>; sought?: SectionId }>({
  closed: {},
});
