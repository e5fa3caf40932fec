import { untrack } from 'svelte';
import { on } from 'svelte/events';
import { tabs } from '$features/editor/tabs.svelte';
import { project } from '$features/project/project.svelte';
import { trust } from '$features/trust/trust.svelte';
import { backend, onPush, type PushKind } from '$lib/backend';
import { messageOf } from '$lib/notices.svelte';
import { coalesced } from '$lib/turns';

const onDisk: PushKind[] = ['extensions', 'settings', 'resync', 'files'];

/** A list of the backend's, which is kept up to date while a component follows it. */
export class Listing<Value> {
  #answer = $state.raw<{ dir: string; value?: Value; failure?: string }>();
  readonly #current = $derived(this.#answer?.dir === project.info.dir ? this.#answer : undefined);
  readonly value = $derived(this.#current?.value);
  readonly failure = $derived(this.#current?.failure ?? '');
  readonly refresh: () => Promise<void>;
  readonly #pushes: PushKind[];

  constructor(fetch: () => Promise<Value>, pushes = onDisk) {
    this.#pushes = pushes;
    this.refresh = coalesced(async () => {
      const { dir } = project.info;
      this.#answer = await fetch().then(
        (value) => ({ dir, value }),
        (reason) => ({ dir, failure: messageOf(reason) }),
      );
    });
  }

  /** Call it as a component is set up. */
  follow(): void {
    const refresh = (): void => void this.refresh();
    // No push tells of a lapse of trust, or of a saved file outside the project.
    const circumstances = $derived(`${trust.restricted} ${tabs.unsaved.length}`);
    $effect(() => {
      void circumstances;
      untrack(refresh);
    });
    $effect(() => {
      const stops = [...this.#pushes.map((kind) => onPush(kind, refresh)), on(window, 'focus', refresh)];
      return () => stops.forEach((stop) => stop());
    });
  }
}

/** The status bar follows this one, which is what starts a project's servers. */
export const servers = new Listing(() => backend.extensions.Servers());
export const tools = new Listing(() => backend.extensions.Tools(), ['extensions', 'settings', 'resync']);
export const skills = new Listing(() => backend.extensions.Skills());
export const agents = new Listing(() => backend.agents.List());
export const hooks = new Listing(() => backend.extensions.Hooks());
