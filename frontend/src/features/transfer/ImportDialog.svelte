<script lang="ts">
  import Import from '@lucide/svelte/icons/import';
  import { onDestroy, onMount } from 'svelte';
  import { session } from '$features/session/session.svelte';
  import { Attempt } from '$lib/attempt.svelte';
  import { backend, type FoundTranscript, type ImportOutcome, isDesktop } from '$lib/backend';
  import { commands } from '$lib/commands.svelte';
  import { t } from '$lib/i18n';
  import { said } from '$lib/i18n/said';
  import { messageOf, notices } from '$lib/notices.svelte';
  import Button from '$lib/ui/Button.svelte';
  import Dialog from '$lib/ui/Dialog.svelte';
  import EmptyState from '$lib/ui/EmptyState.svelte';
  import Loading from '$lib/ui/Loading.svelte';
  import Note from '$lib/ui/Note.svelte';
  import { upload } from './files';
  import FoundList from './FoundList.svelte';

  const { onclose }: { onclose: () => void } = $props();

  const search = new Attempt();
  let found = $state.raw<FoundTranscript[]>();
  let ticked = $state<string[]>([]);
  let progress = $state('');
  /** What the user has to know of the last import. */
  let outcomes = $state.raw<ImportOutcome[]>([]);
  let picker = $state<HTMLInputElement>();
  let closed = false;
  const imported = $derived(outcomes.filter(({ problem, already }) => !problem && !already).length);

  async function find(): Promise<void> {
    found = (await search.run(() => backend.transfer.Find()))?.reverse();
  }

  /** Closing the dialog stops after the file in hand. */
  async function importEach<Item>(items: Item[], take: (item: Item) => Promise<ImportOutcome>) {
    const done: ImportOutcome[] = [];
    for (const item of items) {
      if (closed) break;
      progress = t('Importing {n} of {total}…', { n: done.length + 1, total: items.length });
      done.push(await take(item).catch((reason: unknown) => ({ file: '', problem: messageOf(reason) })));
    }
    progress = '';
    await session.list();
    if (closed || done.length === 0) return;
    const last = done.findLast((outcome) => outcome.session)?.session;
    if (last) await Promise.all([commands.run('view.agent'), session.show(last)]);
    if (!done.some(({ problem, already, notes }) => problem || already || notes)) return onclose();
    [outcomes, ticked] = [done, []];
    await find();
  }

  const importFiles = (files: string[]) => importEach(files, (file) => backend.transfer.Import(file));

  /** The newest goes last, and so is the one that opens. */
  function importTicked(): Promise<void> {
    const files = (found ?? []).map(({ file }) => file).filter((file) => ticked.includes(file));
    return importFiles(files.reverse());
  }

  function choose(): void {
    if (isDesktop) backend.transfer.PickFiles().then(importFiles).catch(notices.report);
    else picker?.click();
  }

  function uploadChosen({ currentTarget: input }: { currentTarget: HTMLInputElement }): void {
    void importEach([...(input.files ?? [])], upload);
    input.value = '';
  }

  onMount(find);
  onDestroy(() => (closed = true));
</script>

<Dialog
  title={t('Import sessions')}
  description={t('Go on with what you began in Claude Code, in Codex or on another machine.')}
  wide
  {onclose}
>
  {#if search.problem}
    <Note tone="danger">{search.problem}</Note>
  {:else if !found}
    <div class="h-40"><Loading label={t('Looking for transcripts')} /></div>
  {:else if found.length === 0}
    <div class="shrink-0 rounded-lg border">
      <EmptyState
        icon={Import}
        title={t('No transcripts for this project')}
        detail={t(
          'Claude Code and Codex have none from this folder. Choose their files, or a JSON Lines export.',
        )}
      />
    </div>
  {:else}
    <FoundList {found} bind:ticked disabled={progress !== ''} />
  {/if}
  {#if imported > 0}<Note tone="success">
      {t('Imported {n, plural, one {# session} other {# sessions}}.', { n: imported })}
    </Note>{/if}
  {#each outcomes as { title = '', problem, already, notes }, index (index)}
    {#if problem}
      <Note tone="danger">{said(problem)}</Note>
    {:else if already}
      <Note tone="success">{t('“{title}” was imported before, so there is no second copy.', { title })}</Note>
    {:else if notes}
      <Note tone="warning">{t('“{title}”: {notes}', { title, notes: notes.map(said).join(' ') })}</Note>
    {/if}
  {/each}
  <input bind:this={picker} type="file" multiple hidden onchange={uploadChosen} />
  {#snippet actions()}
    <Button
      variant={found?.length === 0 ? 'primary' : 'secondary'}
      data-autofocus
      disabled={progress !== ''}
      onclick={choose}
    >
      {t('Choose files…')}
    </Button>
    <span role="status" class="text-muted flex-1 text-sm">{progress}</span>
    <Button onclick={onclose}>{outcomes.length > 0 ? t('Close') : t('Cancel')}</Button>
    {#if found?.length}
      <Button variant="primary" disabled={ticked.length === 0 || progress !== ''} onclick={importTicked}>
        {ticked.length > 0
          ? t('Import {n, plural, one {# session} other {# sessions}}', { n: ticked.length })
          : t('verb|Import')}
      </Button>
    {/if}
  {/snippet}
</Dialog>
