<script lang="ts">
  import FileExclamationPoint from '@lucide/svelte/icons/file-exclamation-point';
  import FileX from '@lucide/svelte/icons/file-x';
  import { untrack } from 'svelte';
  import Blame from '$features/blame/Blame.svelte';
  import ChangeMarks from '$features/git/ChangeMarks.svelte';
  import LanguageFeatures from '$features/language/LanguageFeatures.svelte';
  import InlineRewrite from '$features/rewrite/InlineRewrite.svelte';
  import { commands } from '$lib/commands.svelte';
  import Button from '$lib/ui/Button.svelte';
  import EmptyState from '$lib/ui/EmptyState.svelte';
  import Loading from '$lib/ui/Loading.svelte';
  import CodeMenu from './CodeMenu.svelte';
  import DiskBar from './DiskBar.svelte';
  import type { OpenFile } from './file.svelte';

  const { file }: { file: OpenFile } = $props();

  const buffer = $derived(file.buffer);
</script>

{#if buffer}
  <div class="flex h-full flex-col">
    <DiskBar {file} />
    <CodeMenu extra={['language.definition', 'language.references', 'language.rename', 'language.format', 'rewrite.selection', 'composer.addSelection', 'blame.line', 'blame.gutter']}>
      <div class="h-full" {@attach (parent) => untrack(() => buffer.show(parent))}></div>
    </CodeMenu>
    <Blame {file} {buffer} />
    <LanguageFeatures {file} {buffer} />
    <InlineRewrite {file} {buffer} />
    <ChangeMarks path={file.realPath} {buffer} />
  </div>
{:else if file.problem}
  <EmptyState icon={FileExclamationPoint} title="This file can’t be shown" detail={file.problem}>
    <Button onclick={file.refresh}>Try again</Button>
  </EmptyState>
{:else if file.deleted}
  <EmptyState icon={FileX} title="This file does not exist" detail="{file.path} was moved or deleted.">
    <Button onclick={() => commands.run('tab.close')}>Close tab</Button>
  </EmptyState>
{:else}
  <Loading label="Opening {file.path}" />
{/if}
