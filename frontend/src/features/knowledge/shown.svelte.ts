export type KnowledgePart = 'rules' | 'components' | 'audit';

/** What the tab shows, which it keeps while another tab is in front. */
export const shown = $state({ part: 'rules' as KnowledgePart, filter: '' });
