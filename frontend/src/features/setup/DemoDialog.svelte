<script lang="ts">
  import type { Connection } from '$lib/backend';
  import { commands } from '$lib/commands.svelte';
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
  title="The model is saved"
  description="{connection.model} at {connection.baseUrl}"
  onclose={setup.close}
>
  <p>The demo keeps its script. The model applies to your own folders, so open one to use it.</p>
  {#snippet actions()}
    <Button onclick={setup.close}>Stay in the demo</Button>
    <Button variant="primary" data-autofocus onclick={openFolder}>Open Folder…</Button>
  {/snippet}
</Dialog>
