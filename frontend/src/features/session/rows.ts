import type { Component } from 'svelte';
import type { SessionEvent } from '$lib/backend';

export type EventOf<Type extends SessionEvent['type']> = Extract<SessionEvent, { type: Type }>;

export interface RowProps<Type extends SessionEvent['type']> {
  event: EventOf<Type>;
}

/** A row is loaded when first shown. With `null` the event has no row, and is only kept for `eventsOf`. */
type Rows = {
  [Type in SessionEvent['type']]?: (() => Promise<{ default: Component<RowProps<Type>> }>) | null;
};

/** The events that a feature shows by itself. */
export const featureRows: Rows = {};
