<script lang="ts">
  import ConnectedDialog from './ConnectedDialog.svelte';
  import ConnectionDialog from './ConnectionDialog.svelte';
  import type { ConnectionForm } from './form.svelte';
  import ProviderDialog from './ProviderDialog.svelte';

  let form = $state.raw<ConnectionForm>();
</script>

{#if !form}
  <ProviderDialog onpick={(picked) => (form = picked)} />
{:else if form.connecting.succeeded}
  <ConnectedDialog connection={form.connection} />
{:else}
  <ConnectionDialog bind:form onback={() => (form = undefined)} />
{/if}
