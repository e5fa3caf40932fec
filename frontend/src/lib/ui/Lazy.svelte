<script lang="ts" generics="Given extends object">
  import CircleAlert from '@lucide/svelte/icons/circle-alert';
  import type { Component } from 'svelte';
  import { t } from '../i18n';
  import { messageOf } from '../notices.svelte';
  import EmptyState from './EmptyState.svelte';
  import Loading from './Loading.svelte';

  const { load, given }: { load: () => Promise<{ default: Component<Given> }>; given: Given } = $props();
</script>

<!-- @component Fills a panel with a view whose code is fetched only now. -->
<div tabindex="-1" data-autofocus class="h-full outline-none">
  {#await load()}
    <Loading label={t('Loading the view')} />
  {:then { default: View }}
    <View {...given} />
  {:catch reason}
    <EmptyState icon={CircleAlert} title={t('This view can’t be shown')} detail={messageOf(reason)} />
  {/await}
</div>
