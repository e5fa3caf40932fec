<script lang="ts" generics="Value">
  import CircleAlert from '@lucide/svelte/icons/circle-alert';
  import Layers from '@lucide/svelte/icons/layers';
  import type { Snippet } from 'svelte';
  import Button from '$lib/ui/Button.svelte';
  import EmptyState from '$lib/ui/EmptyState.svelte';
  import Loading from '$lib/ui/Loading.svelte';
  import type { Remote } from './remote.svelte';

  const { remote, children }: { remote: Remote<Value>; children: Snippet<[NonNullable<Value>]> } = $props();
</script>

{#if remote.failure}
  <EmptyState icon={CircleAlert} title="The context can’t be shown" detail={remote.failure}>
    <Button onclick={remote.retry}>Try again</Button>
  </EmptyState>
{:else if remote.value}
  {@render children(remote.value)}
{:else if remote.fresh}
  <EmptyState
    icon={Layers}
    title="Nothing to send yet"
    detail="Write a message to see the request that it makes."
  />
{:else}
  <Loading label="Loading the context" />
{/if}
