<script lang="ts">
  import Plus from '@lucide/svelte/icons/plus';
  import { tick } from 'svelte';
  import { isPlainEnter } from '$features/composer/keys';
  import ChoiceList from '$features/model/ChoiceList.svelte';
  import { Listing } from '$features/model/listing.svelte';
  import { draft } from '$features/session/draft.svelte';
  import { noteSent } from '$features/session/history';
  import { session } from '$features/session/session.svelte';
  import { showSettings } from '$features/settings/form.svelte';
  import { itemsOf } from '$features/settings/lists';
  import { settings } from '$features/settings/settings.svelte';
  import { Attempt } from '$lib/attempt.svelte';
  import { backend } from '$lib/backend';
  import { t } from '$lib/i18n';
  import { notices } from '$lib/notices.svelte';
  import Button from '$lib/ui/Button.svelte';
  import Dialog from '$lib/ui/Dialog.svelte';
  import Note from '$lib/ui/Note.svelte';
  import { openContest } from './commands';
  import ContenderRow from './ContenderRow.svelte';
  import { blankRow, lastLineUp, maxEntries, minEntries, rememberLineUp } from './lineUp';

  const { onclose }: { onclose: () => void } = $props();

  const { id } = session;
  const [possible, starting] = [new Attempt(), new Attempt()];
  const listings = settings.profiles
    .filter(({ ready }) => ready)
    .sort((a, b) => Number(b.active) - Number(a.active))
    .map((profile) => new Listing(profile));

  const rows = $state(lastLineUp());
  let agents = $state.raw(['worker']);
  /** The row whose model is being chosen. */
  let choosing = $state<number>();
  let body = $state<HTMLElement>();

  const checks = $derived(itemsOf(settings.find('agent.checks') ?? { values: [] }).map(({ text }) => text));
  const ready = $derived(draft.text.trim() !== '' && !starting.busy && !possible.problem);

  void possible.run(() => backend.contests.Possible(id));
  backend.contests.Agents(id).then((names) => (agents = names), notices.report);

  async function show(row: number | undefined): Promise<void> {
    const next = row === undefined ? `[data-model="${(choosing ?? 0) + 1}"]` : '[data-autofocus]';
    choosing = row;
    await tick();
    body?.querySelector<HTMLElement>(next)?.focus();
  }

  function choose(model: string): void {
    const row = rows[choosing ?? -1];
    if (row) row.model = model;
    void show(undefined);
  }

  async function start(): Promise<void> {
    if (!ready) return;
    const request = draft.text.trim();
    const contest = await starting.run(() => backend.contests.Start(id, request, rows));
    if (!contest) return;
    rememberLineUp(rows);
    noteSent(request);
    draft.text = '';
    session.turns++;
    onclose();
    await openContest(id, contest);
  }

  function onkeydown(event: KeyboardEvent): void {
    if (!isPlainEnter(event)) return;
    event.preventDefault();
    void start();
  }

  function setChecks(): void {
    onclose();
    void showSettings('agent.checks');
  }
</script>

<Dialog
  title={choosing === undefined ? t('Best of N') : t('Model of entry {number}', { number: choosing + 1 })}
  description={t('Each entry works on the request in its own copy of the project. You keep one.')}
  wide
  onclose={() => (choosing === undefined ? onclose() : show(undefined))}
>
  <div bind:this={body} class="contents">
    {#if choosing !== undefined}
      <ChoiceList {listings} current={rows[choosing]?.model ?? ''} onchoose={({ name }) => choose(name)} />
    {:else}
      <textarea
        class="field h-22! shrink-0 resize-none py-1.5"
        aria-label={t('Request')}
        placeholder={t('What should each of them do?')}
        data-autofocus
        bind:value={draft.text}
        {onkeydown}></textarea>
      <ol
        aria-label={t('Entries')}
        class="grid grid-cols-[auto_minmax(0,5fr)_minmax(0,3fr)_minmax(0,5fr)_auto] gap-1.5"
      >
        {#each rows as row, index (row)}
          <ContenderRow
            {row}
            number={index + 1}
            {agents}
            onchange={(change) => Object.assign(row, change)}
            onchoose={() => show(index)}
            onremove={rows.length > minEntries ? () => rows.splice(index, 1) : undefined}
          />
        {/each}
      </ol>
      <Button
        variant="quiet"
        class="-mt-1.5 -ml-2 self-start"
        disabled={rows.length >= maxEntries}
        onclick={() => rows.push(blankRow())}
      >
        <Plus size={14} />{t('Add an entry')}
      </Button>
      <p class="text-muted text-sm wrap-anywhere">
        {checks.length > 0
          ? t('Checked with: {commands}.', { commands: checks.join(', ') })
          : t('No check commands are set, so the entries are not tested.')}
        <button type="button" class="underline underline-offset-2" onclick={setChecks}>
          {t('Set the checks')}
        </button>
      </p>
      {#if possible.problem || starting.problem}
        <Note tone="danger">{settings.inWords(possible.problem || starting.problem)}</Note>
      {/if}
    {/if}
  </div>
  {#snippet actions()}
    {#if choosing !== undefined}
      <Button onclick={() => choose('')}>{t('Default model')}</Button>
      <Button onclick={() => show(undefined)}>{t('Back')}</Button>
    {:else}
      <Button onclick={onclose}>{t('Cancel')}</Button>
      <Button variant="primary" disabled={!ready} onclick={start}>
        {t('Start {n, plural, one {# entry} other {# entries}}', { n: rows.length })}
      </Button>
    {/if}
  {/snippet}
</Dialog>
