<script lang="ts">
  import ImageOff from '@lucide/svelte/icons/image-off';
  import { backend, type RawFile } from '$lib/backend';
  import { t } from '$lib/i18n';
  import { messageOf } from '$lib/notices.svelte';
  import EmptyState from '$lib/ui/EmptyState.svelte';
  import Loading from '$lib/ui/Loading.svelte';
  import ImageView from './ImageView.svelte';

  const { path, raw }: { path: string; raw: RawFile } = $props();

  const loading = $derived.by(() => {
    void raw.stamp;
    return backend.editor.Image(path, false);
  });
</script>

{#await loading}
  <Loading label={t('Opening {path}', { path })} />
{:then source}
  <ImageView {source} name={path} bytes={raw.size} />
{:catch reason}
  <EmptyState icon={ImageOff} title={t('This image can’t be shown')} detail={messageOf(reason)} />
{/await}
