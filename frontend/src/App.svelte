<script lang="ts">
  import Unplug from '@lucide/svelte/icons/unplug';
  import { applyBindings } from '$features/shortcuts/bindings';
  import { lifecycle } from '$features/workbench/lifecycle.svelte';
  import { applyLooks } from '$features/workbench/looks';
  import { applyTheme } from '$features/workbench/theme.svelte';
  import Workbench from '$features/workbench/Workbench.svelte';
  import { t } from '$lib/i18n';
  import Button from '$lib/ui/Button.svelte';
  import EmptyState from '$lib/ui/EmptyState.svelte';

  const reload = () => location.reload();

  $effect.pre(applyTheme);
  $effect.pre(applyLooks);
  $effect.pre(applyBindings);
</script>

{#if lifecycle.failure}
  <main role="alert" class="h-screen">
    <EmptyState icon={Unplug} title={t('This window can’t reach Transom')} detail={lifecycle.failure}>
      <Button onclick={reload}>{t('Try again')}</Button>
    </EmptyState>
  </main>
{:else}
  <Workbench />
{/if}

<!-- A fresh link differs only in its token, after the #, so the browser would not load it by itself. -->
<svelte:window onhashchange={() => location.hash.includes('token=') && reload()} />
