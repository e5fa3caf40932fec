import { untrack } from 'svelte';
import { on } from 'svelte/events';
import { project } from '$features/project/project.svelte';
import { settings } from '$features/settings/settings.svelte';
import { backend, onPush, type Trust } from '$lib/backend';
import { messageOf } from '$lib/notices.svelte';
import { coalesced } from '$lib/turns';

const modeKey = 'permission.mode';

/** Where the open folder stands with the user. */
class FolderTrust {
  now = $state.raw<Trust>();
  /** Why the folder could not be looked at. */
  failure = $state('');
  /** Whether the user has asked for the question. */
  reopened = $state(false);
  wantsFocus = $state(false);

  /** The demo's folder is Transom's own. */
  readonly #matters = $derived(project.info.demoPrompt === '');
  readonly asking = $derived(this.reopened || (this.#matters && this.now?.ask === true));
  readonly restricted = $derived(this.#matters && this.now?.trusted === false);
  readonly offersAuto = $derived(
    settings.value(modeKey) !== 'auto' && settings.layerOf(modeKey) !== 'environment',
  );

  readonly check = coalesced(async () => {
    const { dir } = project.info;
    try {
      const next = await backend.safety.Trust();
      if (dir !== project.info.dir) return;
      // Trust can lapse through a file that no push names, and the project's settings go with it.
      const turned = this.now !== undefined && this.now.trusted !== next.trusted;
      this.now = next;
      this.failure = '';
      if (turned) await settings.load();
    } catch (reason) {
      if (dir === project.info.dir) this.failure = messageOf(reason);
    }
  });

  /** Keeps it up to date for one visit to a folder, until the result is called. */
  watch(): () => void {
    const check = (): void => void this.check();
    untrack(check);
    const stops = [
      ...(['settings', 'files', 'resync'] as const).map((kind) => onPush(kind, check)),
      onPush('event', ({ event }) => event?.type === 'run_ended' && check()),
      on(window, 'focus', check),
    ];
    return () => {
      for (const stop of stops) stop();
      this.now = undefined;
      this.failure = '';
      this.reopened = false;
    };
  }

  /** Trusts the items as they are shown. */
  async grant(auto: boolean): Promise<void> {
    await this.#answer(this.now?.version ?? '', true);
    if (!auto) return;
    await settings.set('project', modeKey, 'auto');
    if (settings.layerOf(modeKey) === 'session') await settings.unset('session', modeKey);
  }

  /** A no holds whatever the items are by now. Auto mode, which came with trust, goes with it. */
  async refuse(): Promise<void> {
    const withdrawn = this.now?.trusted || this.now?.lapsed;
    await this.#answer('', false);
    const own = settings.find(modeKey)?.values.find(({ layer, source }) => layer === 'project' && !source);
    if (withdrawn && own?.value === 'auto') await settings.unset('project', modeKey);
  }

  async #answer(version: string, trusted: boolean): Promise<void> {
    await backend.safety.SetTrust(version, trusted).finally(this.check);
    this.reopened = false;
  }
}

export const trust = new FolderTrust();
