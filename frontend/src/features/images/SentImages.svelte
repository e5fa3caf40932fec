<script lang="ts">
  import { backend, type Image } from '$lib/backend';
  import { t } from '$lib/i18n';
  import Button from '$lib/ui/Button.svelte';
  import Dialog from '$lib/ui/Dialog.svelte';

  const { images }: { images: Image[] } = $props();

  let enlarged = $state<Image>();
  const close = (): void => (enlarged = undefined);
</script>

{#snippet picture(image: Image, whole: boolean)}
  {#await backend.images.Show(image.blob, whole) then address}
    <img class={whole ? 'object-contain' : 'size-full object-scale-down'} src={address} alt={image.name} />
  {:catch}
    <span class="text-muted text-xs">{t('Not stored')}</span>
  {/await}
{/snippet}

<div class="mt-2 flex flex-wrap gap-2">
  {#each images as image, index (index)}
    <button
      type="button"
      class="bg-raised h-20 max-w-48 min-w-12 overflow-hidden rounded-md border"
      style:aspect-ratio="{image.width} / {image.height}"
      aria-label={t('Enlarge {name}', { name: image.name })}
      onclick={() => (enlarged = image)}
    >
      {@render picture(image, false)}
    </button>
  {/each}
</div>

{#if enlarged}
  <Dialog
    wide
    title={enlarged.name}
    description={t('As sent, {width} × {height}', { width: enlarged.width, height: enlarged.height })}
    onclose={close}
  >
    {@render picture(enlarged, true)}
    {#snippet actions()}<Button onclick={close}>{t('Close')}</Button>{/snippet}
  </Dialog>
{/if}
