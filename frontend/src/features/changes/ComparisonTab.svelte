<script lang="ts">
  import type { Extension } from '@codemirror/state';
  import CircleAlert from '@lucide/svelte/icons/circle-alert';
  import Equal from '@lucide/svelte/icons/equal';
  import CodeMenu from '$features/editor/CodeMenu.svelte';
  import { tabs } from '$features/editor/tabs.svelte';
  import { coalesced } from '$lib/turns';
  import { backend, type Comparison } from '$lib/backend';
  import { loadLanguageFor } from '$lib/code/languages';
  import { messageOf } from '$lib/notices.svelte';
  import { recall, remember } from '$lib/remembered';
  import Button from '$lib/ui/Button.svelte';
  import EmptyState from '$lib/ui/EmptyState.svelte';
  import Loading from '$lib/ui/Loading.svelte';
  import { changes } from './changes.svelte';
  import { showComparison } from './merge';

  const { sessionId, path }: { sessionId: string; path: string } = $props();

  const layoutKey = 'changes.sideBySide';
  const layouts = [
    { label: 'Inline', value: false },
    { label: 'Side by side', value: true },
  ];

  let sideBySide = $state(recall(layoutKey, false));
  let loaded = $state.raw<Comparison & { language: Extension }>();
  let failure = $state('');

  const load = coalesced(async () => {
    try {
      const [next, language = []] = await Promise.all([
        backend.agent.Comparison(sessionId, path),
        loadLanguageFor(path),
      ]);
      // Building the view again would lose the reader's place.
      if (next.before !== loaded?.before || next.after !== loaded.after) loaded = { ...next, language };
      failure = '';
    } catch (reason) {
      failure = messageOf(reason);
    }
  });

  function choose(value: boolean): void {
    sideBySide = value;
    remember(layoutKey, value, 'app');
  }

  $effect(() => {
    void [sessionId, path, changes.all];
    void load();
  });
</script>

<div class="flex h-full flex-col">
  <div class="flex h-9 shrink-0 items-center gap-1 border-b pr-2 pl-3">
    <span class="text-muted min-w-0 flex-1 truncate text-sm" title={path}>{path}</span>
    {#each layouts as { label, value } (label)}
      <Button
        variant="quiet"
        class="aria-pressed:bg-selected! aria-pressed:text-ink"
        aria-pressed={sideBySide === value}
        onclick={() => choose(value)}
      >
        {label}
      </Button>
    {/each}
    <span class="mx-1 h-4 border-l"></span>
    <Button variant="quiet" onclick={() => tabs.openFile(path)}>Open file</Button>
  </div>
  {#if failure}
    <EmptyState icon={CircleAlert} title="The changes can’t be shown" detail={failure}>
      <Button onclick={load}>Try again</Button>
    </EmptyState>
  {:else if !loaded}
    <Loading label="Loading the changes" />
  {:else if loaded.before === loaded.after}
    <EmptyState icon={Equal} title="No changes" detail="The text is as it was before this session." />
  {:else}
    {const comparison = $derived(loaded)}
    <CodeMenu>
      <div
        class="h-full overflow-y-auto"
        {@attach (parent) => {
          const shown = showComparison(parent, comparison, comparison.language, sideBySide);
          return () => shown.destroy();
        }}
      ></div>
    </CodeMenu>
  {/if}
</div>
