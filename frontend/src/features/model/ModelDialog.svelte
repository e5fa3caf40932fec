<script lang="ts">
  import Plug from '@lucide/svelte/icons/plug';
  import { project } from '$features/project/project.svelte';
  import { layerWord } from '$features/settings/layers';
  import { settings } from '$features/settings/settings.svelte';
  import { choicesOf, pickerTitle } from '$features/settings/words';
  import { setup } from '$features/setup/setup.svelte';
  import { Attempt } from '$lib/attempt.svelte';
  import { backend } from '$lib/backend';
  import { t } from '$lib/i18n';
  import { said } from '$lib/i18n/said';
  import Button from '$lib/ui/Button.svelte';
  import Dialog from '$lib/ui/Dialog.svelte';
  import Note from '$lib/ui/Note.svelte';
  import Select from '$lib/ui/Select.svelte';
  import ChoiceList from './ChoiceList.svelte';
  import type { Choice } from './choices';
  import { Listing } from './listing.svelte';
  import { picker, type Purpose } from './picker.svelte';

  const { setting }: Purpose = $props();

  const id = $props.id();
  const effortKey = 'llm.reasoningEffort';
  const { session } = settings;
  const layer = session ? 'session' : 'user';
  const saving = new Attempt();
  const tuning = new Attempt();
  const listings = settings.profiles
    .filter(({ ready }) => ready)
    .sort((a, b) => Number(b.active) - Number(a.active))
    .map((profile) => new Listing(profile));

  let asDefault = $state(false);

  const current = $derived(
    setting ? settings.value(setting.key) : `${settings.value('llm.model')}@${settings.value('llm.profile')}`,
  );
  const fixedBy = $derived(
    settings.find('llm.model')?.values.findLast(({ layer, unused }) => layer === 'environment' && !unused),
  );
  const warning = $derived.by(() => {
    if (setting || !fixedBy) return '';
    if (project.info.demoPrompt) return t('The demo keeps its script. Open a folder of your own to choose.');
    return t('The model was set at launch ({source}). Start Transom without that to choose here.', {
      source: said(fixedBy.source ?? ''),
    });
  });
  const description = $derived.by(() => {
    if (setting) return t('It is stored in the {layer} layer.', { layer: layerWord(setting.layer) });
    return session ? t('It applies to this session, from the next step on.') : t('It becomes your default.');
  });

  async function finish(change: () => Promise<void>): Promise<void> {
    if (saving.busy) return;
    await saving.run(() => change().then(settings.load));
    if (saving.succeeded) picker.close();
  }

  async function store({ name }: Choice): Promise<void> {
    if (setting) return settings.set(setting.layer, setting.key, name);
    await backend.settings.ChooseModel(session, layer, name);
    if (!asDefault) return;
    await backend.settings.ChooseModel(session, 'user', name);
    if (settings.layerOf(effortKey) === 'session')
      await settings.set('user', effortKey, settings.value(effortKey));
  }

  function connect(): void {
    picker.close();
    setup.open();
  }
</script>

<Dialog
  title={setting ? pickerTitle(setting.key) : t('Choose a model')}
  {description}
  wide
  onclose={picker.close}
>
  <ChoiceList {listings} {current} onchoose={(choice) => finish(() => store(choice))} />
  {#each listings.filter(({ loading }) => loading.problem) as listing (listing)}
    <Note tone="warning">
      {t('No list from {name}.', { name: listing.profile.name })}
      {settings.inWords(listing.loading.problem)}
      <button type="button" class="underline underline-offset-2" onclick={() => listing.load()}>
        {t('Retry')}
      </button>
    </Note>
  {/each}
  {#if saving.problem || tuning.problem}
    <Note tone="danger">{settings.inWords(saving.problem || tuning.problem)}</Note>
  {:else if warning}
    <Note tone="warning">{warning}</Note>
  {/if}
  {#if !setting}
    <div class="flex items-center gap-2 text-sm">
      <label for={id}>{t('Reasoning effort')}</label>
      <div class="w-34">
        <Select
          {id}
          label={t('Reasoning effort')}
          items={choicesOf(settings.find(effortKey) ?? { key: effortKey })}
          disabled={settings.layerOf(effortKey) === 'environment'}
          value={settings.value(effortKey)}
          onpick={(effort) => tuning.run(() => settings.set(layer, effortKey, effort))}
        />
      </div>
      {#if session}
        <label class="ml-auto flex items-center gap-1.5">
          <input type="checkbox" bind:checked={asDefault} />
          {t('Make my choice the default')}
        </label>
      {/if}
    </div>
  {/if}
  {#snippet actions()}
    <Button variant="quiet" class="mr-auto -ml-2" onclick={connect}>
      <Plug size={14} />
      {t('Connections…')}
    </Button>
    {#if !setting && settings.layerOf('llm.model') === 'session'}
      <Button onclick={() => finish(() => backend.settings.ResetModel(session))}>
        {t('Back to the default')}
      </Button>
    {/if}
    <Button onclick={picker.close}>{t('Close')}</Button>
  {/snippet}
</Dialog>
