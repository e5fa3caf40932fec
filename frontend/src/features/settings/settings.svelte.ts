import { backend, type Layer, type Setting, type SettingsView } from '$lib/backend';
import { notices } from '$lib/notices.svelte';
import { coalesced } from '$lib/turns';

/** The settings as they apply to the session on screen. */
class Settings {
  session = $state('');
  #view = $state.raw<SettingsView>({ settings: [], projectFile: null, modelReady: false });

  all = $derived(this.#view.settings);
  projectFile = $derived(this.#view.projectFile);
  modelReady = $derived(this.#view.modelReady);

  load = coalesced(async () => {
    this.#view = await backend.settings.List(this.session);
  });

  follow(sessionId: string): void {
    this.session = sessionId;
    this.load().catch(notices.report);
  }

  /** Loads the settings of a project that has no session on screen yet. */
  leaveSession(): Promise<void> {
    this.session = '';
    return this.load();
  }

  find(key: string): Setting | undefined {
    return this.all.find((setting) => setting.key === key);
  }

  value(key: string): string {
    return this.find(key)?.value ?? '';
  }

  layerOf(key: string): Layer {
    return this.find(key)?.layer ?? 'default';
  }

  /** Replaces each key in a message by its field's title. Addresses, paths and quoted values stay whole. */
  inWords(text: string): string {
    return text.replace(/[\w"./:-]*\w/g, (word) => {
      const title = this.find(word)?.title;
      return title ? `“${title}”` : word;
    });
  }

  async set(layer: Layer, key: string, value: string): Promise<void> {
    await backend.settings.Set(this.session, layer, key, value);
    await this.load();
  }

  async unset(layer: Layer, key: string): Promise<void> {
    await backend.settings.Unset(this.session, layer, key);
    await this.load();
  }

  async trustProjectFile(): Promise<void> {
    await backend.settings.TrustProjectFile();
    await this.load();
  }
}

export const settings = new Settings();
