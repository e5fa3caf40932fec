<script lang="ts">
  import Layers from '@lucide/svelte/icons/layers';
  import type { Snippet } from 'svelte';
  import RewindButton from '$features/rewind/RewindButton.svelte';
  import { feedHere } from '$features/session/here';
  import ForkButton from '$features/sessions/ForkButton.svelte';
  import { t } from '$lib/i18n';
  import IconButton from '$lib/ui/IconButton.svelte';
  import { view } from './view.svelte';

  interface Props {
    eventId: number;
    /** Adds buttons that fork after this step, and rewind to before it. */
    step?: number;
    /** It lies on the corner of the nearest `group/source`, and shows while that is under the pointer. */
    floating?: boolean;
    /** More buttons. */
    children?: Snippet;
  }

  const { eventId, step, floating = false, children }: Props = $props();

  const feed = feedHere();
</script>

<span
  class={[
    'flex',
    floating &&
      'bg-raised pointer-events-none absolute -top-3 right-1 rounded-md border opacity-0 group-hover/source:pointer-events-auto group-hover/source:opacity-100 has-focus-visible:opacity-100',
  ]}
>
  {@render children?.()}
  {#if step && !feed.parent}<ForkButton {step} /><RewindButton {step} />{/if}
  <IconButton icon={Layers} label={t('Show in the context')} onclick={() => view.inspect(eventId, feed)} />
</span>
