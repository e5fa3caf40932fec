<script lang="ts">
  import ImageOff from '@lucide/svelte/icons/image-off';
  import ZoomIn from '@lucide/svelte/icons/zoom-in';
  import ZoomOut from '@lucide/svelte/icons/zoom-out';
  import { on } from 'svelte/events';
  import { formatBytes } from '$lib/format';
  import { t } from '$lib/i18n';
  import Button from '$lib/ui/Button.svelte';
  import EmptyState from '$lib/ui/EmptyState.svelte';
  import IconButton from '$lib/ui/IconButton.svelte';

  const { source, name, bytes }: { source: string; name: string; bytes: number } = $props();

  const steps = [0.05, 0.1, 0.25, 0.5, 0.75, 1, 1.5, 2, 3, 4, 8, 16];
  const marginPx = 32;

  let width = $state(0);
  let height = $state(0);
  let roomWidth = $state(0);
  let roomHeight = $state(0);
  let brokenSource = $state('');
  /** Undefined while the image is fitted to the pane. */
  let chosen = $state<number>();

  const fitted = $derived(Math.min(1, (roomWidth - marginPx) / width, (roomHeight - marginPx) / height));
  const scale = $derived(chosen ?? (fitted > 0 ? fitted : 1));
  const larger = $derived(steps.find((step) => step > scale));
  const smaller = $derived(steps.findLast((step) => step < scale));

  function zoomOnWheel(event: WheelEvent): void {
    if (!event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    chosen = (event.deltaY < 0 ? larger : smaller) ?? scale;
  }
</script>

<!-- @component An image, which as an `img` can neither run nor fetch anything. -->
{#if source === brokenSource}
  <EmptyState
    icon={ImageOff}
    title={t('This image can’t be shown')}
    detail={t('It is damaged, or in a format that this window can’t draw.')}
  />
{:else}
  <div class="flex h-full flex-col">
    <div class="flex min-h-9 shrink-0 flex-wrap items-center justify-end gap-x-1 border-b pr-1 pl-3 text-sm">
      <span class="text-muted flex-1 whitespace-nowrap">{width} × {height} · {formatBytes(bytes)}</span>
      <IconButton
        icon={ZoomOut}
        label={t('Zoom out')}
        disabled={!smaller}
        onclick={() => (chosen = smaller)}
      />
      <Button variant="quiet" class="w-12" title={t('Actual size')} onclick={() => (chosen = 1)}>
        {Math.round(scale * 100)}%
      </Button>
      <IconButton icon={ZoomIn} label={t('Zoom in')} disabled={!larger} onclick={() => (chosen = larger)} />
      <Button variant="quiet" disabled={chosen === undefined} onclick={() => (chosen = undefined)}>
        {t('image|Fit')}
      </Button>
    </div>
    <!-- svelte-ignore a11y_no_noninteractive_tabindex -->
    <div
      role="group"
      aria-label={name}
      tabindex="0"
      data-autofocus
      class="bg-sunken grid min-h-0 flex-1 overflow-auto p-4 -outline-offset-2"
      bind:offsetWidth={roomWidth}
      bind:offsetHeight={roomHeight}
      {@attach (element) => on(element, 'wheel', zoomOnWheel, { passive: false })}
    >
      <img
        src={source}
        alt={name}
        draggable="false"
        class="m-auto max-w-none bg-[repeating-conic-gradient(var(--color-line)_0_25%,var(--color-surface)_0_50%)] bg-size-[16px_16px]"
        style:width={width ? `${width * scale}px` : undefined}
        style:image-rendering={scale >= 3 ? 'pixelated' : undefined}
        bind:naturalWidth={width}
        bind:naturalHeight={height}
        onerror={() => (brokenSource = source)}
      />
    </div>
  </div>
{/if}
