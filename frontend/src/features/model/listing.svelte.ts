import { settings } from '$features/settings/settings.svelte';
import { Attempt } from '$lib/attempt.svelte';
import { backend, type Model, type Profile } from '$lib/backend';

/** The lists of earlier visits, which show while the new ones load. */
const kept: Record<string, Model[]> = {};

/** A profile's models. Each profile loads by itself, so a slow one holds up no other. */
export class Listing {
  readonly profile: Profile;
  readonly loading = new Attempt();
  models = $state.raw<Model[]>([]);

  constructor(profile: Profile) {
    this.profile = profile;
    void this.load();
  }

  async load(): Promise<void> {
    const { name, baseUrl } = this.profile;
    const key = `${name} ${baseUrl}`;
    this.models = kept[key] ?? [];
    const models = await this.loading.run(() => backend.settings.ProfileModels(settings.session, name));
    if (models) this.models = kept[key] = models;
  }
}
