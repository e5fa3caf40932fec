<script lang="ts">
  import { tick, untrack } from 'svelte';
  import { draft } from '$features/session/draft.svelte';
  import { Attempt } from '$lib/attempt.svelte';
  import { backend, type Redaction } from '$lib/backend';
  import { t } from '$lib/i18n';
  import { flushRemembered, loadRemembered } from '$lib/remembered';
  import Button from '$lib/ui/Button.svelte';
  import Dialog from '$lib/ui/Dialog.svelte';
  import Note from '$lib/ui/Note.svelte';
  import Leftovers from './Leftovers.svelte';

  interface Props {
    sessionId: string;
    selected: string;
    onclose: () => void;
  }

  const { sessionId, selected, onclose }: Props = $props();

  const typingPauseMs = 250;
  const search = new Attempt();
  const removal = new Attempt();
  let text = $state(untrack(() => selected));
  let deleteCopies = $state(false);
  let found = $state.raw<Redaction>();
  let done = $state.raw<Redaction>();
  const closeId = $props.id();
  const hasWork = $derived(found && (found.count > 0 || (deleteCopies && found.checkpointed.length > 0)));

  function extent({ count: places, sessions }: Redaction): string {
    const where = t('in|{n, plural, one {# place} other {# places}}', { n: places });
    return sessions.length > 1
      ? t('{where}, in {n, plural, other {# sessions}} that share a past', { where, n: sessions.length })
      : where;
  }

  async function find(sought: string): Promise<void> {
    found = (await search.run(() => backend.agent.PlanRedaction(sessionId, sought))) ?? found;
  }

  async function redact(): Promise<void> {
    done = await removal.run(async () => {
      // The draft is rewritten where it is stored.
      await flushRemembered();
      const redaction = await backend.agent.Redact(sessionId, { text, deleteCopies });
      await loadRemembered();
      draft.restore();
      return redaction;
    });
    await tick();
    document.getElementById(closeId)?.focus();
  }

  $effect(() => {
    const sought = text.trim();
    found = undefined;
    deleteCopies = false;
    search.reset();
    removal.reset();
    if (!sought) return;
    const timer = setTimeout(() => void find(sought), typingPauseMs);
    return () => clearTimeout(timer);
  });
</script>

<Dialog
  title={t('Redact a secret')}
  description={t(
    'A placeholder takes its place in this session’s messages, results and stored requests, and in its forks.',
  )}
  wide
  onclose={() => removal.busy || onclose()}
>
  {#if done}
    <Note tone="success">
      {done.count > 0 ? t('Redacted in {places}.', { places: extent(done) }) : t('Done.')}
    </Note>
  {:else}
    <label class="flex flex-col gap-1">
      <span class="text-sm font-medium">{t('Text to redact')}</span>
      <textarea
        bind:value={text}
        data-autofocus
        class="field h-18 resize-none py-1.5 font-mono"
        placeholder={t('Paste the password, token or key')}
        spellcheck="false"
        autocomplete="off"
        readonly={removal.busy}></textarea>
    </label>
    <div class="min-h-4.5 text-sm">
      {#if search.problem || removal.problem}
        <Note tone="danger">{search.problem || removal.problem}</Note>
      {:else}
        <p role="status" class={found?.count ? 'font-medium' : 'text-muted'}>
          {#if found?.count}
            {t('Found in {places}.', { places: extent(found) })}
          {:else if found?.checkpointed.length}
            {t('It is only in checkpoints.')}
          {:else if found}
            {t('It is not in this session. Letter case and spaces count.')}
          {:else if text.trim()}
            {t('Searching…')}
          {:else}
            {t('Nothing changes until you confirm.')}
          {/if}
        </p>
      {/if}
    </div>
  {/if}
  <Note tone="warning">
    {t(
      'The provider has already seen what was sent to the model. Rotate the secret: revoke it and make a new one.',
    )}
  </Note>
  {#if found}<Leftovers redaction={done ?? found} done={done !== undefined} bind:deleteCopies />{/if}
  {#snippet actions()}
    {#if !done}<span class="text-muted flex-1 text-sm">{t('This can’t be undone.')}</span>{/if}
    <Button id={closeId} variant={done ? 'secondary' : 'quiet'} disabled={removal.busy} onclick={onclose}>
      {done ? t('Close') : t('Cancel')}
    </Button>
    {#if !done}
      <Button variant="primary" disabled={!hasWork || removal.busy} onclick={redact}>
        {removal.busy ? t('Redacting…') : t('Redact for good')}
      </Button>
    {/if}
  {/snippet}
</Dialog>
