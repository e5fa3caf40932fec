<script lang="ts">
  import UnfoldHorizontal from '@lucide/svelte/icons/unfold-horizontal';
  import { session } from '$features/session/session.svelte';
  import { Attempt } from '$lib/attempt.svelte';
  import { backend } from '$lib/backend';
  import { commands } from '$lib/commands.svelte';
  import { confirmation } from '$lib/confirmation.svelte';
  import { t } from '$lib/i18n';
  import Button from '$lib/ui/Button.svelte';
  import IconButton from '$lib/ui/IconButton.svelte';
  import Note from '$lib/ui/Note.svelte';
  import EntryColumn from './EntryColumn.svelte';
  import type { Standing } from './standing';
  import { progressWords } from './words';

  const { standing }: { standing: Standing } = $props();

  let wide = $state(false);

  const deciding = new Attempt();
  const { entries, decided, running } = $derived(standing);
  const title = $derived(t('Best of {n}', { n: entries.length }));
  const locked = $derived(deciding.busy || session.elsewhere);

  const decide = (number: number) =>
    deciding.run(() => backend.contests.Keep(session.id, standing.id, number));

  async function keep(number: number): Promise<void> {
    const question = {
      title: t('Keep entry {number} now?', { number }),
      detail: t('The entries that are still at work are stopped and discarded.'),
      choices: [t('Stop and keep')],
    };
    if (!running || (await confirmation.ask(question))) await decide(number);
  }

  async function discard(): Promise<void> {
    const confirmed = await confirmation.ask({
      title: t('Discard all entries?'),
      detail: t(
        'Their worktrees are deleted, and none can be kept afterwards. You can still read their diffs.',
      ),
      choices: [t('Discard all')],
    });
    if (confirmed) await decide(0);
  }
</script>

<section aria-label={title} class="flex h-full flex-col">
  <div class="flex shrink-0 flex-col gap-1 border-b py-2 pr-2 pl-3">
    <div class="flex min-h-7 items-center gap-2">
      <h2 class="shrink-0 font-semibold">{title}</h2>
      <p role="status" class="text-muted min-w-0 flex-1 truncate text-sm">{progressWords(standing)}</p>
      {#if !decided}
        {#if running}
          <Button disabled={locked} onclick={() => session.stop()}>{t('Stop')}</Button>
        {:else if entries.some(({ state }) => state !== 'done')}
          <Button disabled={locked} onclick={() => deciding.run(() => backend.contests.Resume(session.id))}>
            {t('Finish the rest')}
          </Button>
        {/if}
        <Button variant="quiet" disabled={locked} onclick={discard}>{t('Discard all…')}</Button>
      {:else if entries[decided.kept - 1]?.ended?.files}
        <Button onclick={() => commands.run('changes.next')}>{t('Review or undo')}</Button>
      {/if}
    </div>
    <div class="flex items-center justify-between gap-2">
      <p class="line-clamp-2 wrap-anywhere normal-nums" title={standing.request}>{standing.request}</p>
      <IconButton
        icon={UnfoldHorizontal}
        label={t('Wide columns')}
        class="aria-pressed:bg-selected"
        aria-pressed={wide}
        onclick={() => (wide = !wide)}
      />
    </div>
    {#if deciding.problem}<Note tone="danger">{deciding.problem}</Note>{/if}
    {#if decided?.conflicts}
      <Note tone="warning">
        {t('These files were not merged: {files}. The timeline lets you resolve them.', {
          files: decided.conflicts.join(', '),
        })}
      </Note>
    {/if}
  </div>
  <!-- svelte-ignore a11y_no_noninteractive_tabindex (the keyboard must be able to scroll it) -->
  <div
    role="group"
    aria-label={t('Entries')}
    tabindex="0"
    style:grid-auto-columns="minmax({wide ? 'min(44rem, 100%)' : '12.5rem'}, 1fr)"
    class="grid min-h-0 flex-1 grid-flow-col grid-rows-[repeat(4,max-content)_minmax(max-content,1fr)] overflow-auto -outline-offset-2"
  >
    {#each entries as entry (entry.number)}
      <EntryColumn {standing} {entry} {locked} onkeep={() => keep(entry.number)} />
    {/each}
  </div>
</section>
