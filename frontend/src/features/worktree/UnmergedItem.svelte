<script lang="ts">
  import FileDiff from '@lucide/svelte/icons/file-diff';
  import LineCounts from '$features/changes/LineCounts.svelte';
  import DiffBlock from '$features/timeline/DiffBlock.svelte';
  import Line from '$features/timeline/Line.svelte';
  import { view } from '$features/timeline/view.svelte';
  import { revealHidden } from '$features/timeline/words';
  import type { ConflictChoice, Diff, UnmergedFile } from '$lib/backend';
  import { t } from '$lib/i18n';
  import Button from '$lib/ui/Button.svelte';
  import { hintOf, labelOf, reasonOf } from './words';

  interface Props {
    key: string;
    file: UnmergedFile;
    disabled: boolean;
    unfolded: boolean;
    onchoose: (choice: ConflictChoice) => unknown;
  }

  const { key, file, disabled, unfolded, onchoose }: Props = $props();

  const open = $derived(view.isOpen(key, unfolded));
  const path = $derived(revealHidden(file.path));
</script>

{#snippet side(label: string, diff: Diff)}
  <p class="text-muted text-xs font-medium">{label}</p>
  {#if diff.deleted}<p class="text-sm">{t('The file is deleted.')}</p>
  {:else if diff.unified}<DiffBlock key="{key} {label}" {diff} folded={12} />
  {:else}<p class="text-sm">
      {t('There are no lines to show: it is not text, or only its mode differs.')}
    </p>{/if}
{/snippet}

<li aria-label={path}>
  <Line icon={FileDiff} label={path} {open} ontoggle={(now) => view.setOpen(key, now)}>
    {#snippet words()}<span class="text-ink truncate">{path}</span>{/snippet}
    <LineCounts added={file.theirs.added} removed={file.theirs.removed} />
  </Line>
  <div class="flex flex-col gap-1.5 pl-5.5">
    {#if file.conflict}<p class="text-muted text-sm">{reasonOf(file.conflict)}</p>{/if}
    {#if open}
      {@render side(t('Theirs, in the worktree'), file.theirs)}
      {#if file.ours}{@render side(t('Mine, in your folder'), file.ours)}{/if}
    {/if}
    {#if file.conflict}
      <div class="flex flex-wrap gap-1.5">
        {#each file.choices as choice (choice)}
          <Button {disabled} title={hintOf(choice)} onclick={() => onchoose(choice)}>
            {labelOf(choice)}
          </Button>
        {/each}
      </div>
    {/if}
  </div>
</li>
