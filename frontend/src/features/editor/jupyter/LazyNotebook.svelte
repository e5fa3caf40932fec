<script lang="ts">
  import type { ComponentProps } from 'svelte';
  import { t } from '$lib/i18n';
  import Loading from '$lib/ui/Loading.svelte';
  import type NotebookEditor from './NotebookEditor.svelte';

  const props: ComponentProps<typeof NotebookEditor> = $props();
</script>

<div tabindex="-1" data-autofocus class="flex min-h-0 flex-1 flex-col outline-none">
  {#await import('./NotebookEditor.svelte')}
    <Loading label={t('Opening {path}', { path: props.path })} />
  {:then { default: Editor }}
    <Editor {...props} />
  {:catch}
    {@render props.text()}
  {/await}
</div>
