<script lang="ts">
  import Cloud from '@lucide/svelte/icons/cloud';
  import KeyRound from '@lucide/svelte/icons/key-round';
  import Laptop from '@lucide/svelte/icons/laptop';
  import Link from '@lucide/svelte/icons/link';
  import Play from '@lucide/svelte/icons/play';
  import Split from '@lucide/svelte/icons/split';
  import { settings } from '$features/settings/settings.svelte';
  import { Attempt } from '$lib/attempt.svelte';
  import { backend, type Found, type Preset, type Profile } from '$lib/backend';
  import { commands } from '$lib/commands.svelte';
  import { t } from '$lib/i18n';
  import { said } from '$lib/i18n/said';
  import Button from '$lib/ui/Button.svelte';
  import ChoiceCard from '$lib/ui/ChoiceCard.svelte';
  import Dialog from '$lib/ui/Dialog.svelte';
  import Note from '$lib/ui/Note.svelte';
  import Spinner from '$lib/ui/Spinner.svelte';
  import { ConnectionForm, type Origin } from './form.svelte';
  import { suggestedModel } from './models';
  import SavedProfiles from './SavedProfiles.svelte';
  import { setup } from './setup.svelte';

  const { onpick }: { onpick: (form: ConnectionForm) => void } = $props();

  const looking = new Attempt();
  let presets = $state.raw<Preset[]>([]);
  let profiles = $state.raw<Profile[]>([]);
  let found = $state.raw<Found[]>([]);

  // None shows until all are here, so that nothing moves under the pointer.
  void looking.run(async () => {
    presets = await backend.settings.Presets();
    profiles = await backend.settings.Profiles();
    found = await backend.settings.Detect();
  });

  function fillIn(origin: Origin): void {
    const form = new ConnectionForm(profiles, origin);
    if (form.models.length === 0) form.listIfAble();
    onpick(form);
  }

  async function connectAtOnce(each: Found): Promise<void> {
    const form = new ConnectionForm(profiles, { preset: each.preset, found: each });
    if (form.complete) await form.connect();
    onpick(form);
  }

  function describe({ gateway, local }: Preset): string {
    if (gateway) return t('Your gateway to other providers');
    return local ? t('Runs on this computer') : t('Needs an API key');
  }

  function tryDemo(): void {
    setup.close();
    void commands.run('project.demo');
  }
</script>

<Dialog
  title={t('Connect a model')}
  description={t('The agent needs a model to work with. The editor works without one.')}
  wide
  onclose={setup.close}
>
  {#if looking.busy}
    <p role="status" class="text-muted flex h-48 items-center justify-center gap-2">
      <Spinner />
      {t('Looking for keys and local servers…')}
    </p>
  {:else}
    {#if looking.problem}<Note tone="warning">{settings.inWords(looking.problem)}</Note>{/if}
    <SavedProfiles bind:profiles onedit={(edits) => fillIn({ edits })} />
    {#if found.length > 0}
      <section aria-label={t('Found on this computer')} class="flex flex-col gap-2">
        <h3 class="section-title">{t('Found on this computer')}</h3>
        {#each found as each (each)}
          <div class="flex items-center gap-2">
            <ChoiceCard
              icon={each.preset.local ? Laptop : KeyRound}
              label={said(each.preset.name)}
              detail={[suggestedModel(each), each.source].filter(Boolean).join(' · ')}
              suggested
              onclick={() => connectAtOnce(each)}
            >
              <span class="text-accent text-sm font-medium">{t('Connect')}</span>
            </ChoiceCard>
            <Button variant="quiet" onclick={() => fillIn({ preset: each.preset, found: each })}>
              {t('Choose model…')}
            </Button>
          </div>
        {/each}
      </section>
    {/if}
    <section aria-label={t('Providers')} class="grid grid-cols-2 gap-2">
      <h3 class="section-title col-span-2">{t('Providers')}</h3>
      {#each presets as preset (preset.id)}
        <ChoiceCard
          icon={preset.gateway ? Split : preset.local ? Laptop : Cloud}
          label={said(preset.name)}
          detail={describe(preset)}
          onclick={() => fillIn({ preset, found: found.find((each) => each.preset.id === preset.id) })}
        />
      {/each}
      <ChoiceCard
        icon={Link}
        label={t('Another address')}
        detail={t('Any compatible server')}
        onclick={() => fillIn({})}
      />
    </section>
  {/if}
  {#snippet actions()}
    <Button variant="quiet" class="mr-auto -ml-2" onclick={tryDemo}>
      <Play size={14} />
      {t('Try the scripted demo')}
    </Button>
    <Button onclick={setup.close}>{settings.modelReady ? t('Cancel') : t('Skip for now')}</Button>
  {/snippet}
</Dialog>
