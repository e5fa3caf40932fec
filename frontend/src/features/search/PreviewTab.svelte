<script lang="ts">
  import CircleAlert from '@lucide/svelte/icons/circle-alert';
  import Equal from '@lucide/svelte/icons/equal';
  import DiffView from '$features/changes/DiffView.svelte';
  import { diffLayout } from '$features/changes/layout.svelte';
  import LayoutPicker from '$features/changes/LayoutPicker.svelte';
  import { tabs } from '$features/editor/tabs.svelte';
  import { backend } from '$lib/backend';
  import { t } from '$lib/i18n';
  import { messageOf } from '$lib/notices.svelte';
  import { coalesced } from '$lib/turns';
  import Button from '$lib/ui/Button.svelte';
  import EmptyState from '$lib/ui/EmptyState.svelte';
  import Loading from '$lib/ui/Loading.svelte';
  import { inTurn, openFileAt, searchAgain } from './again';
  import { replacer } from './replacer.svelte';
  import { withEdits } from './results';
  import { search } from './search.svelte';

  const { path }: { path: string } = $props();

  let loaded = $state.raw<{ text: string; version?: string }>();
  let failure = $state('');

  const file = $derived(search.found.find((each) => each.path === path));
  const version = $derived(file?.version);
  const after = $derived(file && loaded ? withEdits(loaded.text, search.editsOf(file.hits)) : '');

  // The hits must be those of the text that is shown.
  const load = coalesced(async () => {
    try {
      const text = openFileAt(path)?.buffer?.text.toString() ?? (await backend.project.Read(path))?.text;
      await searchAgain(path);
      loaded = { text: text ?? '', version };
      failure = '';
    } catch (reason) {
      failure = messageOf(reason);
    }
  }, inTurn);

  $effect(() => {
    if (version) void load();
  });
</script>

<div class="flex h-full flex-col">
  <div class="flex h-9 shrink-0 items-center gap-1 border-b pr-2 pl-3">
    <span class="text-muted min-w-0 flex-1 truncate text-sm">{path}</span>
    <LayoutPicker />
    <span class="mx-1 h-4 border-l"></span>
    <Button variant="quiet" onclick={() => tabs.openFile(path, file?.hits[0]?.line)}>{t('Open file')}</Button>
    <Button
      disabled={!file || !replacer.canReplace}
      onclick={() => file && replacer.replaceRow({ key: '', file })}
    >
      {t('verb|Replace')}
    </Button>
  </div>
  {#if failure}
    <EmptyState icon={CircleAlert} title={t('The changes can’t be shown')} detail={failure}>
      <Button onclick={load}>{t('Try again')}</Button>
    </EmptyState>
  {:else if file && (!loaded || loaded.version !== version)}
    <Loading label={t('Loading the changes')} />
  {:else if !file || !loaded || !search.replacing || after === loaded.text}
    <EmptyState
      icon={Equal}
      title={t('Nothing to replace')}
      detail={t('The search would not change this file.')}
    />
  {:else}
    <DiffView {path} before={loaded.text} {after} layout={diffLayout.value} />
  {/if}
</div>
