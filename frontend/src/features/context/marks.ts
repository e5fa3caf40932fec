import { t } from '$lib/i18n';
import type { MarkKind } from './chart';

/** Each mark has a shape of its own, 8 pixels across and drawn from its centre, so that colour alone never tells. */
export const markLooks: Record<MarkKind, { title: string; color: string; shape: string }> = {
  miss: { title: t('Cache miss'), color: 'var(--color-warning)', shape: 'm0 -4l4 7.5h-8z' },
  compaction: { title: t('Compaction'), color: 'var(--color-accent)', shape: 'm0 -4l4 4l-4 4l-4 -4z' },
  summary: { title: t('Summary'), color: 'var(--color-muted)', shape: 'm-3 0a3 3 0 1 0 6 0a3 3 0 1 0 -6 0z' },
  milestone: {
    title: t('Task ended'),
    color: 'var(--color-success)',
    shape: 'm-3 -4h7l-2 2.5l2 2.5h-5.5v3h-1.5z',
  },
};

/** How strongly the part of a bar that was not cached is filled. */
export const newOpacity = 0.38;
