<script lang="ts">
  import FileExclamationPoint from '@lucide/svelte/icons/file-exclamation-point';
  import { t } from '$lib/i18n';
  import { messageOf } from '$lib/notices.svelte';
  import EmptyState from '$lib/ui/EmptyState.svelte';
  import Loading from '$lib/ui/Loading.svelte';

  const { path }: { path: string } = $props();
</script>

<!-- svelte-ignore a11y_no_noninteractive_tabindex -->
<div
  role="document"
  aria-label={path}
  tabindex="0"
  data-autofocus
  class="h-full overflow-auto -outline-offset-2"
>
  {#await import('./Preview.svelte')}
    <Loading label={t('Opening {path}', { path })} />
  {:then { default: Preview }}
    <Preview {path} />
  {:catch reason}
    <EmptyState
      icon={FileExclamationPoint}
      title={t('This file can’t be shown')}
      detail={messageOf(reason)}
    />
  {/await}
</div>
