<script lang="ts">
  import TextSearch from '@lucide/svelte/icons/text-search';
  import RotateCcw from '@lucide/svelte/icons/rotate-ccw';
  import { picker } from '$features/model/picker.svelte';
  import { Attempt } from '$lib/attempt.svelte';
  import type { Layer, Setting } from '$lib/backend';
  import { t } from '$lib/i18n';
  import { said } from '$lib/i18n/said';
  import IconButton from '$lib/ui/IconButton.svelte';
  import Note from '$lib/ui/Note.svelte';
  import {
    describeOverride,
    isStoredIn,
    isUnusedIn,
    layerNames,
    layerWord,
    overrideOf,
    valueAt,
  } from './layers';
  import SettingControl from './SettingControl.svelte';
  import { settings } from './settings.svelte';
  import { pickerTitle } from './words';

  const { setting, layer }: { setting: Setting; layer: Layer } = $props();

  const id = $props.id();
  const saving = new Attempt();
  let draft = $state<string>();

  const override = $derived(overrideOf(setting, layer));
  const namesModel = $derived(['llm.fallbackModel', 'llm.cheapModel'].includes(setting.key));

  async function commit(): Promise<void> {
    const value = draft;
    if (value === undefined) return;
    if (setting.kind === 'secret' && value === '') return cancel();
    await saving.run(() => settings.set(layer, setting.key, value));
    if (saving.succeeded && draft === value) draft = undefined;
  }

  function cancel(): void {
    draft = undefined;
    saving.reset();
  }

  function reset(): void {
    cancel();
    void saving.run(() => settings.unset(layer, setting.key));
  }
</script>

<div role="group" aria-label={setting.key} class="flex flex-col gap-1.5">
  <div>
    <div class="flex min-h-6 items-center gap-1">
      <label id="{id}-title" for={id} title={setting.key} class="min-w-0 flex-1 font-medium">
        {said(setting.title)}
      </label>
      {#if namesModel}
        <IconButton
          icon={TextSearch}
          label={pickerTitle(setting.key)}
          onclick={() => picker.open({ setting: { key: setting.key, layer } })}
        />
      {/if}
      {#if isStoredIn(setting, layer)}
        <IconButton
          icon={RotateCcw}
          label={t('Reset in the {layer} layer', { layer: layerWord(layer) })}
          onclick={reset}
        />
      {/if}
      <span
        title={t('The layer that the value in use comes from')}
        class={[
          'shrink-0 rounded-sm text-xs',
          setting.layer === 'default' ? 'text-muted' : 'bg-selected px-1.5',
        ]}
      >
        {layerNames[setting.layer]}
      </span>
    </div>
    <p id="{id}-about" class="text-muted text-sm wrap-anywhere">{said(setting.description)}</p>
  </div>
  <SettingControl
    {id}
    {setting}
    stored={valueAt(setting, layer)}
    bind:draft
    invalid={saving.problem !== ''}
    oncommit={commit}
    oncancel={cancel}
  />
  {#if saving.problem}<Note tone="danger">{settings.inWords(saving.problem)}</Note>{/if}
  {#if override}<Note tone="warning">
      {describeOverride(setting, override)}
    </Note>{:else if isUnusedIn(setting, layer)}<Note tone="warning">
      {t('Not in use: it was set for another profile or model.')}
    </Note>{/if}
</div>
