import type { LucideIcon } from '@lucide/svelte';
import type { Component } from 'svelte';
import { baseName } from '$lib/paths';
import type { OpenFile } from './file.svelte';
import type { Seat } from './seats.svelte';

/** Anything but a file that is shown in a tab. */
export interface View<Props extends object = object> {
  id: string;
  title: string;
  icon: LucideIcon;
  component: Component<Props>;
  props: Props;
  /** Set if its id is enough to make it again, so that it comes back with the project. */
  lasting?: boolean;
}

/** Makes a lasting view from its id. */
export type ViewReviver = (id: string) => Tab | undefined;

/** A file may have a tab in each pane, all with one id. A view has only one. */
export type Tab = { id: string; title: string } & (
  { file: OpenFile; seat: Seat; view?: undefined } | { view: View; file?: undefined; seat?: undefined }
);

export function fileTab(file: OpenFile, seat: Seat): Tab {
  return { id: `file:${file.path}`, title: baseName(file.path), file, seat };
}

export function viewTab<Props extends object>(view: View<Props>): Tab {
  // The props were checked against the component; from here on they only travel together.
  return { id: `view:${view.id}`, title: view.title, view: view as unknown as View };
}
