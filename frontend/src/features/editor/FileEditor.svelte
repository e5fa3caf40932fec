<script lang="ts">
  import FileExclamationPoint from '@lucide/svelte/icons/file-exclamation-point';
  import FileX from '@lucide/svelte/icons/file-x';
  import { untrack } from 'svelte';
  import Blame from '$features/blame/Blame.svelte';
  import ChangeMarks from '$features/git/ChangeMarks.svelte';
  import LanguageFeatures from '$features/language/LanguageFeatures.svelte';
  import { commands } from '$lib/commands.svelte';
  import { t } from '$lib/i18n';
  import Button from '$lib/ui/Button.svelte';
  import EmptyState from '$lib/ui/EmptyState.svelte';
  import Loading from '$lib/ui/Loading.svelte';
  import type { TextBuffer } from './buffer.svelte';
  import CodeMenu from './CodeMenu.svelte';
  import DiskBar from './DiskBar.svelte';
  import type { OpenFile } from './file.svelte';
  import LazyNotebook from './jupyter/LazyNotebook.svelte';
  import { isNotebook } from './jupyter/name';
  import { followOptions } from './options.svelte';
  import type { Seat } from './seats.svelte';
  import ImageFile from './viewer/ImageFile.svelte';
  import PagedView from './viewer/PagedView.svelte';

  const { file, seat }: { file: OpenFile; seat: Seat } = $props();

  const extra = [
    'language.definition',
    'language.references',
    'language.rename',
    'language.format',
    'rewrite.selection',
    'composer.addSelection',
    'blame.line',
    'blame.gutter',
  ];

  const buffer = $derived(seat.buffer);

  followOptions(
    () => buffer,
    () => file.form,
  );
</script>

{#snippet code(buffer: TextBuffer)}
  <CodeMenu {extra}>
    <div class="h-full" {@attach (parent) => untrack(() => buffer.show(parent))}></div>
  </CodeMenu>
  <!-- Once for each file, however many panes show it. -->
  {#if seat === file.seats.current}
    <Blame {file} {buffer} />
    <LanguageFeatures {file} {buffer} />
  {/if}
  <ChangeMarks path={file.realPath} {buffer} />
{/snippet}

{#if buffer}
  <div class="flex h-full flex-col">
    <DiskBar {file} />
    {#if isNotebook(file.path)}
      <LazyNotebook path={file.path} {seat} {buffer}>
        {#snippet text()}{@render code(buffer)}{/snippet}
      </LazyNotebook>
    {:else}
      {@render code(buffer)}
    {/if}
  </div>
{:else if file.raw?.kind === 'image'}
  <ImageFile path={file.path} raw={file.raw} />
{:else if file.raw}
  <PagedView {file} raw={file.raw} />
{:else if file.problem}
  <EmptyState icon={FileExclamationPoint} title={t('This file can’t be shown')} detail={file.problem}>
    <Button onclick={file.refresh}>{t('Try again')}</Button>
  </EmptyState>
{:else if file.deleted}
  <EmptyState
    icon={FileX}
    title={t('This file does not exist')}
    detail={t('{path} was moved or deleted.', { path: file.path })}
  >
    <Button onclick={() => commands.run('tab.close')}>{t('Close tab')}</Button>
  </EmptyState>
{:else}
  <Loading label={t('Opening {path}', { path: file.path })} />
{/if}
