<script lang="ts" module>
  import type { Component } from 'svelte';
  import { SvelteMap } from 'svelte/reactivity';
  import type { SessionEvent } from '$lib/backend';

  type Row = Component<{ event: SessionEvent }>;

  // Rows come and go as the timeline scrolls, and one that came back empty for a moment would move the others.
  const loaded = new SvelteMap<string, Row>();
</script>

<script lang="ts">
  import { featureRows } from '$features/session/rows';
  import { notices } from '$lib/notices.svelte';

  const { event }: { event: SessionEvent } = $props();

  const Shown = $derived(loaded.get(event.type));

  $effect(() => {
    const { type } = event;
    if (!Shown) featureRows[type]?.().then((row) => loaded.set(type, row.default as Row), notices.report);
  });
</script>

{#if Shown}<Shown {event} />{:else}<div class="h-6"></div>{/if}
