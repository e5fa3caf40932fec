<script lang="ts">
  import Unplug from '@lucide/svelte/icons/unplug';
  import { lifecycle } from '$features/workbench/lifecycle.svelte';
  import { applyTheme } from '$features/workbench/theme.svelte';
  import Workbench from '$features/workbench/Workbench.svelte';
  import Button from '$lib/ui/Button.svelte';
  import EmptyState from '$lib/ui/EmptyState.svelte';

  const reload = () => location.reload();

  $effect.pre(applyTheme);
</script>

{#if lifecycle.failure}
  <main role="alert" class="h-screen">
    <EmptyState icon={Unplug} title="This window can’t reach Transom" detail={lifecycle.failure}>
      <Button onclick={reload}>Try again</Button>
    </EmptyState>
  </main>
{:else}
  <Workbench />
{/if}

<!-- A fresh link differs only in its token, after the #, so the browser would not load it by itself. -->
<svelte:window onhashchange={() => location.hash.includes('token=') && reload()} />
