import type { Entry } from '$features/session/entries';
import type { Block, Image } from '$lib/backend';

function imagesIn(entry: Entry, eventId: number): Image[] {
  if (entry.kind === 'user' && entry.eventId === eventId) return entry.images ?? [];
  if (entry.kind !== 'calls') return [];
  return entry.calls.find((call) => call.resultEventId === eventId)?.result?.images ?? [];
}

/** The picture that the model was sent as this block, if it is one. */
export function imagesOf({ eventId, label, reduced }: Block, entries: Entry[]): Image[] {
  if (reduced) return [];
  // Not translated: it tests Go's wording.
  return entries
    .flatMap((entry) => imagesIn(entry, eventId))
    .filter(({ name }) => label === `Image: ${name}`);
}
