import { settings } from '$features/settings/settings.svelte';
import { Attempt } from '$lib/attempt.svelte';
import { backend, type Connection, type Found, type Model, type Preset, type Profile } from '$lib/backend';
import { t } from '$lib/i18n';
import { defaultProfile, suggestedModel, suggestedName } from './models';

export interface Origin {
  preset?: Preset;
  found?: Found;
  edits?: Profile;
}

/** A connection while it is being filled in. Without a preset, the user types the address. */
export class ConnectionForm {
  readonly preset?: Preset;
  readonly found?: Found;
  /** The profile that is being edited. */
  readonly edits?: Profile;
  readonly #profiles: Profile[] = [];
  name = $state('');
  baseUrl = $state('');
  apiKey = $state('');
  model = $state('');
  api = $state('auto');
  proxy = $state('');
  headers = $state('');
  models = $state.raw<Model[]>([]);

  readonly listing = new Attempt();
  readonly testing = new Attempt();
  readonly connecting = new Attempt();
  readonly saving = new Attempt();

  readonly connection: Connection = $derived({
    baseUrl: this.baseUrl.trim(),
    apiKey: this.apiKey.trim(),
    model: this.model.trim(),
    profile: this.name.trim().toLowerCase(),
    api: this.api,
    proxy: this.proxy.trim(),
    headers: this.headers.split('\n').filter((line) => line.trim() !== ''),
  });
  readonly complete = $derived(this.connection.baseUrl !== '' && this.connection.model !== '');
  /** The stored profile that this one takes the place of. */
  readonly replaces = $derived(
    this.#profiles.find(({ name }) => name === (this.connection.profile || defaultProfile)),
  );
  readonly #hasStoredKey = $derived(
    this.replaces?.hasKey === true && this.replaces.baseUrl === this.connection.baseUrl,
  );

  constructor(profiles: Profile[], { preset, found, edits }: Origin) {
    this.#profiles = profiles;
    this.preset = preset;
    this.found = found;
    this.edits = edits;
    this.name = edits?.name ?? (preset ? suggestedName(preset, profiles) : '');
    this.baseUrl = edits?.baseUrl ?? preset?.baseUrl ?? '';
    this.models = found?.models ?? [];
    this.model = edits?.model ?? (found ? suggestedModel(found) : (preset?.defaultModel ?? ''));
    const stored = this.replaces;
    if (stored?.baseUrl !== this.baseUrl) return;
    [this.api, this.proxy, this.headers] = [stored.api, stored.proxy, stored.headers.join('\n')];
  }

  /** What an empty key field means. */
  get keyHint(): string {
    if (this.found && !this.found.preset.local)
      return t('Leave empty to use {source}', { source: this.found.source });
    if (this.#hasStoredKey) return t('Leave empty to keep the current key');
    return this.preset && !this.preset.local
      ? t('Paste your {name} key', { name: this.preset.name })
      : t('Only if the server asks for one');
  }

  /** Lists the models, unless that is sure to be refused for want of a key. */
  listIfAble(): void {
    const needsKey = this.preset !== undefined && !this.preset.local;
    const hasKey = this.connection.apiKey !== '' || this.found !== undefined || this.#hasStoredKey;
    if (this.connection.baseUrl !== '' && (hasKey || !needsKey)) void this.list();
  }

  async list(): Promise<void> {
    const models = await this.listing.run(() => backend.settings.Models(this.connection));
    if (this.listing.problem) this.models = [];
    if (!models) return;
    this.models = models;
    if (models.length === 1) this.model ||= models[0]?.id ?? '';
  }

  choose(model: string): void {
    this.model = model;
    this.edited();
  }

  async test(): Promise<void> {
    await this.testing.run(() => backend.settings.Test(this.connection));
  }

  async connect(): Promise<void> {
    await this.connecting.run(async () => {
      await backend.settings.Connect(this.connection);
      if (settings.layerOf('llm.model') === 'session') await backend.settings.ResetModel(settings.session);
      await settings.load();
    });
  }

  /** Stores a named profile without turning to it, and reports whether that worked. */
  async save(): Promise<boolean> {
    await this.saving.run(() => backend.settings.SaveProfile(this.connection));
    return this.saving.succeeded;
  }

  /** Forgets the verdicts on what the form held before. */
  edited = (): void => {
    this.testing.reset();
    this.connecting.reset();
    this.saving.reset();
  };
}
