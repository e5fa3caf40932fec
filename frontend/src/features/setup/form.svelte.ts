import { settings } from '$features/settings/settings.svelte';
import { Attempt } from '$lib/attempt.svelte';
import { backend, type Connection, type Found, type Model, type Preset } from '$lib/backend';
import { suggestedModel } from './models';

/** A connection while it is being filled in. Without a preset, the user types the address. */
export class ConnectionForm {
  readonly preset?: Preset;
  readonly found?: Found;
  baseUrl = $state('');
  apiKey = $state('');
  model = $state('');
  models = $state.raw<Model[]>([]);

  readonly listing = new Attempt();
  readonly testing = new Attempt();
  readonly connecting = new Attempt();

  readonly connection: Connection = $derived({
    baseUrl: this.baseUrl.trim(),
    apiKey: this.apiKey.trim(),
    model: this.model.trim(),
  });
  readonly complete = $derived(this.connection.baseUrl !== '' && this.connection.model !== '');
  readonly #hasStoredKey = $derived(
    settings.value('llm.apiKey') !== '' && settings.value('llm.baseUrl') === this.connection.baseUrl,
  );

  constructor(preset?: Preset, found?: Found) {
    this.preset = preset;
    this.found = found;
    this.baseUrl = preset?.baseUrl ?? '';
    this.models = found?.models ?? [];
    this.model = found ? suggestedModel(found) : (preset?.defaultModel ?? '');
  }

  /** What an empty key field means. */
  get keyHint(): string {
    if (this.found && !this.found.preset.local) return `Leave empty to use ${this.found.source}`;
    if (this.#hasStoredKey) return 'Leave empty to keep the current key';
    return this.preset && !this.preset.local
      ? `Paste your ${this.preset.name} key`
      : 'Only if the server asks for one';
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
      await settings.load();
    });
  }

  /** Forgets the verdicts on what the form held before. */
  edited = (): void => {
    this.testing.reset();
    this.connecting.reset();
  };
}
