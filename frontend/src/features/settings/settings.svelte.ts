import { backend, type Layer, type Setting, type SettingsView } from '$lib/backend';
import { t } from '$lib/i18n';
import { said } from '$lib/i18n/said';
import { notices } from '$lib/notices.svelte';
import { coalesced, queue } from '$lib/turns';
import { storedItems } from './lists';

/** The settings as they apply to the session on screen. */
class Settings {
  session = $state('');
  #view = $state.raw<SettingsView>({ settings: [], projectFile: null, modelReady: false, profiles: [] });
  readonly #enqueue = queue();

  all = $derived(this.#view.settings);
  projectFile = $derived(this.#view.projectFile);
  modelReady = $derived(this.#view.modelReady);
  profiles = $derived(this.#view.profiles);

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
      return title ? t('“{title}”', { title: said(title) }) : word;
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

  /** Changes to lists take turns, each from what is stored by then, so that none undoes another. */
  changeList(layer: Layer, key: string, change: (items: string[]) => string[]): Promise<void> {
    return this.#enqueue(async () => {
      await this.load();
      const items = change(storedItems(this.find(key) ?? { values: [] }, layer));
      await (items.length > 0 ? this.set(layer, key, JSON.stringify(items)) : this.unset(layer, key));
    });
  }
}

export const settings = new Settings();
