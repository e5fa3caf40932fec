<script lang="ts">
  import { describeOverride, overrideOf } from '$features/settings/layers';
  import { settings } from '$features/settings/settings.svelte';
  import type { Connection } from '$lib/backend';
  import { commands } from '$lib/commands.svelte';
  import { t } from '$lib/i18n';
  import { said } from '$lib/i18n/said';
  import Button from '$lib/ui/Button.svelte';
  import Dialog from '$lib/ui/Dialog.svelte';
  import Note from '$lib/ui/Note.svelte';
  import { setup } from './setup.svelte';

  const { connection }: { connection: Connection } = $props();

  const saved = $derived<Record<string, string>>({
    'llm.baseUrl': connection.baseUrl,
    'llm.apiKey': connection.apiKey,
    'llm.model': connection.model,
  });
  // A higher layer that says the same, or supplies a key that was left empty, changes nothing.
  const overrides = $derived(
    settings.all.flatMap((setting) => {
      const override = saved[setting.key] && overrideOf(setting, 'user');
      if (!override || override.value === saved[setting.key]) return [];
      return t('{title}. {override}', {
        title: said(setting.title),
        override: describeOverride(setting, override),
      });
    }),
  );

  function showSettings(): void {
    setup.close();
    void commands.run('view.settings');
  }
</script>

{#snippet warnings()}
  {#each overrides as override (override)}<Note tone="warning">{override}</Note>{/each}
  <p class="text-muted text-sm">{t('What you saved applies once these are removed.')}</p>
{/snippet}

<Dialog
  title={overrides.length > 0 ? t('Saved, but overridden') : t('The agent has a model')}
  description={t('{model} at {address}', { model: connection.model, address: connection.baseUrl })}
  onclose={setup.close}
  children={overrides.length > 0 ? warnings : undefined}
>
  {#snippet actions()}
    {#if overrides.length > 0}<Button onclick={showSettings}>{t('Open Settings')}</Button>{/if}
    <Button variant="primary" data-autofocus onclick={setup.close}>{t('Done')}</Button>
  {/snippet}
</Dialog>
