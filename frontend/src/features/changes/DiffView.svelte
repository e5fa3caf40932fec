<script lang="ts">
  import type { Extension } from '@codemirror/state';
  import CodeMenu from '$features/editor/CodeMenu.svelte';
  import { loadLanguageFor } from '$lib/code/languages';
  import { notices } from '$lib/notices.svelte';
  import type { DiffLayout } from './layout.svelte';
  import { showComparison } from './merge';

  const props: { path: string; before: string; after: string; layout: DiffLayout } = $props();

  // Derived, so that the same texts given again don't lose the reader's place.
  const { path, before, after, layout } = $derived(props);
  let language = $state.raw<Extension>();

  $effect(() => void loadLanguageFor(path).then((loaded) => (language = loaded), notices.report));
</script>

<!-- @component Compares two texts, read-only. It fills what is left of a column. -->
<CodeMenu>
  <div
    class="h-full overflow-y-auto"
    {@attach (parent) => {
      const shown = showComparison(parent, { path, before, after }, language ?? [], layout === 'split');
      return () => shown.destroy();
    }}
  ></div>
</CodeMenu>
