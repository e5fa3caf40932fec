<script lang="ts">
  import { untrack } from 'svelte';
  import { SvelteSet } from 'svelte/reactivity';
  import { isPlainEnter } from '$features/composer/keys';
  import RewindPreview from '$features/rewind/RewindPreview.svelte';
  import type { UserEntry } from '$features/session/entries';
  import { session } from '$features/session/session.svelte';
  import { Attempt } from '$lib/attempt.svelte';
  import { backend, type RewindPlan } from '$lib/backend';
  import { t } from '$lib/i18n';
  import Button from '$lib/ui/Button.svelte';
  import Dialog from '$lib/ui/Dialog.svelte';
  import Note from '$lib/ui/Note.svelte';
  import { picker } from './picker.svelte';

  const { message }: { message: UserEntry } = $props();

  const planning = new Attempt();
  const sending = new Attempt();
  const confirmed = new SvelteSet<string>();
  let text = $derived(message.text);
  let files = $state(true);
  let plan = $state.raw<RewindPlan>();

  const ready = $derived(text.trim() !== '' && planning.succeeded && !sending.busy && !session.running);
  const close = (): void => (picker.editing = undefined);

  async function preview(): Promise<void> {
    const request = {
      step: 0,
      undoes: 0,
      message: message.eventId,
      files,
      conversation: true,
      confirmed: [],
    };
    confirmed.clear();
    plan = (await planning.run(() => backend.undo.PlanRewind(session.id, request))) ?? plan;
  }

  async function run(): Promise<void> {
    const edit = { message: message.eventId, text: text.trim(), files, confirmed: [...confirmed] };
    if (!ready || !(await sending.run(() => backend.sessions.EditMessage(session.id, edit)))) return;
    session.turns++;
    close();
  }

  function onkeydown(event: KeyboardEvent): void {
    if (!isPlainEnter(event)) return;
    event.preventDefault();
    void run();
  }

  $effect(() => {
    void [files, session.running];
    untrack(preview);
  });
</script>

<Dialog
  wide
  title={t('Edit the message')}
  description={t(
    'The session goes back to this message and runs from there. What came after it is kept, and you can undo this.',
  )}
  onclose={close}
>
  <textarea
    class="field h-28! shrink-0 resize-y py-1.5"
    aria-label={t('Message')}
    data-autofocus
    bind:value={text}
    {onkeydown}></textarea>
  <label class="flex w-fit items-center gap-1.5 text-sm">
    <input type="checkbox" bind:checked={files} />{t('Also undo the file changes since then')}
  </label>
  {#if session.running}
    <div class="flex items-center justify-between gap-2">
      <Note tone="warning">{t('The agent is still working. Stop it to go back.')}</Note>
      <Button onclick={() => session.stop()}>{t('Stop the agent')}</Button>
    </div>
  {:else if sending.problem || planning.problem}
    <Note tone="danger">{sending.problem || planning.problem}</Note>
  {/if}
  {#if plan}<RewindPreview {plan} undoing={false} {confirmed} />{/if}
  {#snippet actions()}
    <Button variant="quiet" onclick={close}>{t('Cancel')}</Button>
    <Button variant="primary" disabled={!ready} onclick={run}>{t('Run from here')}</Button>
  {/snippet}
</Dialog>
