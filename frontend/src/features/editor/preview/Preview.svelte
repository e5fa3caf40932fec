<script lang="ts">
  import FileExclamationPoint from '@lucide/svelte/icons/file-exclamation-point';
  import { untrack } from 'svelte';
  import { Attempt } from '$lib/attempt.svelte';
  import { backend, onPush } from '$lib/backend';
  import { t } from '$lib/i18n';
  import { coveredBy } from '$lib/paths';
  import EmptyState from '$lib/ui/EmptyState.svelte';
  import Loading from '$lib/ui/Loading.svelte';
  import { tabs } from '../tabs.svelte';
  import ImageView from '../viewer/ImageView.svelte';
  import MarkdownPage from './MarkdownPage.svelte';

  const { path }: { path: string } = $props();

  const typingPauseMs = 80;
  const maxLength = 1_000_000;
  const reading = new Attempt();
  let text = $state<string>();

  const buffer = $derived(tabs.files.find((file) => file.path === path)?.buffer);
  const typed = $derived(buffer?.text);
  const isImage = $derived(/\.svg$/i.test(path));
  const problem = $derived(
    !isImage && text && text.length > maxLength
      ? t('A preview holds at most a million characters.')
      : reading.problem,
  );

  async function read(): Promise<void> {
    const document = await reading.run(() => backend.project.Read(path));
    if (document === null) reading.problem = t('{path} was moved or deleted.', { path });
    else if (document) text = document.text;
  }

  $effect(() => {
    const now = typed;
    if (!now) {
      untrack(() => void read());
      return onPush('files', ({ paths = [] }) => coveredBy(paths)(path) && void read());
    }
    untrack(() => {
      reading.reset();
      text ??= now.toString();
    });
    const timer = setTimeout(() => (text = now.toString()), typingPauseMs);
    return () => clearTimeout(timer);
  });
</script>

<!-- @component Shows a file as it is in the editor, or on disk if it has no tab. -->
{#if problem}
  <EmptyState icon={FileExclamationPoint} title={t('This file can’t be shown')} detail={problem} />
{:else if text === undefined}
  <Loading label={t('Opening {path}', { path })} />
{:else if isImage}
  {const source = $derived(
    `data:image/svg+xml;charset=utf-8,${encodeURIComponent(text.replace(/\p{Cs}/gu, ''))}`,
  )}
  <ImageView {source} name={path} bytes={new Blob([text]).size} />
{:else}
  <MarkdownPage {path} {text} scrolled={buffer?.scrolled ?? 0} />
{/if}
