<script lang="ts">
  import { commands, keysOf } from '$lib/commands.svelte';
  import { t } from '$lib/i18n';
  import { said } from '$lib/i18n/said';
  import Button from '$lib/ui/Button.svelte';
  import Note from '$lib/ui/Note.svelte';
  import type { TaskControls } from './controls.svelte';
  import type { OpenTask } from './task.svelte';

  const { task, controls }: { task: OpenTask; controls: TaskControls } = $props();

  const maxRivals = 3;

  const [fault] = $derived(task.faults);

  function wordsOf(value: unknown): string {
    if (typeof value === 'string') return value;
    return Object.values(value ?? {})
      .map(wordsOf)
      .filter(Boolean)
      .join(' · ');
  }
</script>

<footer aria-label={t('Unsaved edits')} role="group" class="bg-chrome shrink-0 border-t px-4 py-2">
  <div class="mx-auto flex max-w-200 flex-wrap items-center justify-end gap-2">
    <div class="text-muted min-w-0 flex-1 basis-56 text-sm">
      {#if task.clashed && task.stranded}
        <Note tone="warning">
          {t('A file that you edited is now invalid. Your edits wait until it is mended.')}
        </Note>
      {:else if task.clashed}
        <Note tone="warning">
          {t('What you edited has changed on disk too, where it is now:')}
        </Note>
        <ul class="text-ink pl-5">
          {#each task.rivals.slice(0, maxRivals) as rival, index (index)}
            <li class="line-clamp-2 wrap-anywhere" title={wordsOf(rival)}>
              {wordsOf(rival) || t('(nothing)')}
            </li>
          {/each}
        </ul>
      {:else if fault}
        <span class="text-danger wrap-anywhere">
          {t('Not saved. {problem}', { problem: said(fault.message) })}
        </span>
      {:else if task.sheet.approved && task.needsNewApproval && task.sheet.status !== 'done'}
        {t('Saving withdraws the approval.')}
      {:else}
        {t('Unsaved edits')}
      {/if}
    </div>
    <div class="flex gap-2">
      {#if task.clashed && !task.stranded}
        <Button onclick={() => task.prefer('disk')}>{t('Take the disk’s')}</Button>
        <Button variant="primary" onclick={() => task.prefer('mine')}>{t('Keep mine')}</Button>
      {:else}
        <Button variant="quiet" onclick={() => task.discard()}>{t('Discard')}</Button>
        <Button
          variant="primary"
          title={keysOf(commands.find('tasks.save'))}
          disabled={task.clashed || !controls.actions.save}
          onclick={controls.actions.save}
        >
          {t('Save')}
        </Button>
      {/if}
    </div>
  </div>
</footer>
