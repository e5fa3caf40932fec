<script lang="ts">
  import { Dialog } from 'bits-ui';
  import type { Snippet } from 'svelte';

  interface Props {
    title: string;
    description: string;
    wide?: boolean;
    onclose: () => void;
    children?: Snippet;
    /** Buttons, the main one last. */
    actions: Snippet;
  }

  const { title, description, wide = false, onclose, children, actions }: Props = $props();

  let content = $state<HTMLElement | null>(null);

  function focusFirst(event: Event): void {
    event.preventDefault();
    (content?.querySelector<HTMLElement>('[data-autofocus]') ?? content)?.focus();
  }

  /** bits-ui misses Shift+Tab in WebKitGTK, which gives that key no name, and on the dialog itself. */
  function wrapBackwards(event: KeyboardEvent): void {
    if (event.code !== 'Tab' || !event.shiftKey || !content) return;
    const controls = [...content.querySelectorAll<HTMLElement>(':enabled, [tabindex]')];
    const stops = controls.filter(({ tabIndex, offsetParent }) => tabIndex >= 0 && offsetParent);
    if (event.target !== content && event.target !== stops[0]) return;
    event.preventDefault();
    stops.at(-1)?.focus({ focusVisible: true });
  }
</script>

<!-- @component A modal dialog, open while it is mounted. An element with `data-autofocus` takes the focus. -->
<Dialog.Root bind:open={() => true, () => onclose()}>
  <Dialog.Portal>
    <Dialog.Overlay class="bg-scrim fixed inset-0 z-30" />
    <Dialog.Content
      bind:ref={content}
      onOpenAutoFocus={focusFirst}
      onkeydown={wrapBackwards}
      interactOutsideBehavior="ignore"
      class={[
        'bg-raised shadow-popup fixed left-1/2 z-30 flex max-w-[calc(100vw-32px)] -translate-x-1/2 flex-col rounded-lg border normal-nums outline-none',
        // Anchored at the top, so that fields stay put while the content grows.
        wide
          ? 'top-[max(24px,50vh_-_300px)] max-h-[min(100vh_-_48px,50vh_+_276px)] w-140'
          : 'top-[24vh] max-h-[72vh] w-110',
      ]}
    >
      <div class="px-5 pt-4 pb-3">
        <Dialog.Title class="text-lg font-semibold wrap-anywhere">{title}</Dialog.Title>
        <Dialog.Description class="text-muted wrap-anywhere">{description}</Dialog.Description>
      </div>
      {#if children}
        <div class="flex min-h-0 flex-col gap-3 overflow-x-hidden overflow-y-auto px-5 pt-1 pb-4">
          {@render children()}
        </div>
      {/if}
      <div class="flex flex-wrap items-center justify-end gap-2 border-t px-5 py-3">{@render actions()}</div>
    </Dialog.Content>
  </Dialog.Portal>
</Dialog.Root>
