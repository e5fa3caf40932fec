<script lang="ts">
  import Plug from '@lucide/svelte/icons/plug';
  import SearchX from '@lucide/svelte/icons/search-x';
  import TrustSummary from '$features/trust/TrustSummary.svelte';
  import type { Layer, Setting } from '$lib/backend';
  import { commands } from '$lib/commands.svelte';
  import { t } from '$lib/i18n';
  import { said } from '$lib/i18n/said';
  import Button from '$lib/ui/Button.svelte';
  import Disclosure from '$lib/ui/Disclosure.svelte';
  import EmptyState from '$lib/ui/EmptyState.svelte';
  import SideView from '$lib/ui/SideView.svelte';
  import { form } from './form.svelte';
  import { groupSettings } from './groups';
  import LayerPicker from './LayerPicker.svelte';
  import ListRow from './ListRow.svelte';
  import SettingRow from './SettingRow.svelte';
  import { settings } from './settings.svelte';

  const { hasProject }: { hasProject: boolean } = $props();

  let layer = $state<Layer>('user');

  const available = $derived.by((): Layer[] => {
    if (!hasProject) return ['user'];
    return settings.session ? ['user', 'project', 'session'] : ['user', 'project'];
  });
  const groups = $derived(groupSettings(settings.all.map(withProfiles), form.filter));

  function withProfiles(setting: Setting): Setting {
    if (setting.key !== 'llm.profile') return setting;
    return { ...setting, kind: 'choice', choices: settings.profiles.map(({ name }) => name) };
  }

  const isFolded = ({ advanced }: Setting) => advanced && form.filter === '';

  $effect(() => () => (form.filter = ''));
</script>

{#snippet rows(list: Setting[])}
  {#each list as setting (setting.key)}
    {#if setting.kind === 'list'}
      <ListRow {setting} {layer} />
    {:else}
      {#each [layer] as edited (edited)}<SettingRow {setting} layer={edited} />{/each}
    {/if}
  {/each}
{/snippet}

<SideView title={t('Settings')}>
  <div class="flex h-full flex-col normal-nums">
    <div class="flex flex-col gap-2 border-b px-3 pb-2">
      <input
        bind:value={form.filter}
        aria-label={t('Filter settings')}
        placeholder={t('Filter settings')}
        data-autofocus
        class="field"
      />
      <LayerPicker bind:layer {available} />
    </div>
    <div class="flex min-h-0 flex-1 flex-col gap-5 overflow-y-auto p-3">
      {#if form.filter === ''}
        <Button
          variant={settings.modelReady ? 'secondary' : 'primary'}
          onclick={() => commands.run('setup.open')}
        >
          <Plug size={14} />
          {t('Connect a model…')}
        </Button>
        {#if hasProject}<TrustSummary />{/if}
      {/if}
      {#each groups as [group, list] (group)}
        <section aria-label={said(group)} class="flex flex-col gap-3">
          <h3 class="section-title border-b pb-1">{said(group)}</h3>
          {@render rows(list.filter((setting) => !isFolded(setting)))}
          {#if list.some(isFolded)}
            <Disclosure label={t('More {group} settings', { group: said(group).toLowerCase() })}>
              {@render rows(list.filter(isFolded))}
            </Disclosure>
          {/if}
        </section>
      {:else}
        <EmptyState
          icon={SearchX}
          title={t('No setting matches')}
          detail={t('Try fewer words, or a key such as llm.model.')}
        />
      {/each}
    </div>
  </div>
</SideView>
