<script lang="ts">
  import { project } from '$features/project/project.svelte';
  import ConnectedDialog from './ConnectedDialog.svelte';
  import ConnectionDialog from './ConnectionDialog.svelte';
  import DemoDialog from './DemoDialog.svelte';
  import type { ConnectionForm } from './form.svelte';
  import ProviderDialog from './ProviderDialog.svelte';

  let form = $state.raw<ConnectionForm>();
</script>

{#if !form}
  <ProviderDialog onpick={(picked) => (form = picked)} />
{:else if form.connecting.succeeded && project.info.demoPrompt}
  <DemoDialog connection={form.connection} />
{:else if form.connecting.succeeded}
  <ConnectedDialog connection={form.connection} />
{:else}
  <ConnectionDialog bind:form onback={() => (form = undefined)} />
{/if}
