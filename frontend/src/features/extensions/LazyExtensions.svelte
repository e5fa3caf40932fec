<script lang="ts">
  import CircleAlert from '@lucide/svelte/icons/circle-alert';
  import { t } from '$lib/i18n';
  import { messageOf } from '$lib/notices.svelte';
  import EmptyState from '$lib/ui/EmptyState.svelte';
  import Loading from '$lib/ui/Loading.svelte';
</script>

<div tabindex="-1" data-autofocus class="h-full outline-none">
  {#await import('./ExtensionsView.svelte')}
    <Loading label={t('Loading the extensions')} />
  {:then { default: ExtensionsView }}
    <ExtensionsView />
  {:catch reason}
    <EmptyState icon={CircleAlert} title={t('The extensions can’t be shown')} detail={messageOf(reason)} />
  {/await}
</div>
