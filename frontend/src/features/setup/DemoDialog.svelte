<script lang="ts">
  import type { Connection } from '$lib/backend';
  import { commands } from '$lib/commands.svelte';
  import { t } from '$lib/i18n';
  import Button from '$lib/ui/Button.svelte';
  import Dialog from '$lib/ui/Dialog.svelte';
  import { setup } from './setup.svelte';

  const { connection }: { connection: Connection } = $props();

  function openFolder(): void {
    setup.close();
    void commands.run('project.open');
  }
</script>

<!-- @component Ends the set-up inside the demo, which no saved model applies to. -->
<Dialog
  title={t('The model is saved')}
  description={t('{model} at {address}', { model: connection.model, address: connection.baseUrl })}
  onclose={setup.close}
>
  <p>{t('The demo keeps its script. The model applies to your own folders, so open one to use it.')}</p>
  {#snippet actions()}
    <Button onclick={setup.close}>{t('Stay in the demo')}</Button>
    <Button variant="primary" data-autofocus onclick={openFolder}>{t('Open Folder…')}</Button>
  {/snippet}
</Dialog>
