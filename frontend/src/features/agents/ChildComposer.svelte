<script lang="ts">
  import ArrowUp from '@lucide/svelte/icons/arrow-up';
  import Square from '@lucide/svelte/icons/square';
  import { tick } from 'svelte';
  import { isPlainEnter } from '$features/composer/keys';
  import { draft } from '$features/session/draft.svelte';
  import type { Feed } from '$features/session/feed.svelte';
  import { session } from '$features/session/session.svelte';
  import { Attempt } from '$lib/attempt.svelte';
  import { backend } from '$lib/backend';
  import { t } from '$lib/i18n';
  import Button from '$lib/ui/Button.svelte';
  import Note from '$lib/ui/Note.svelte';
  import { leaveChild } from './open';

  const { feed }: { feed: Feed } = $props();

  const sending = new Attempt();
  let box = $state<HTMLElement>();
  const steerable = $derived(feed.active && !feed.elsewhere);
  const question = $derived(session.ask?.feed === feed ? session.question : undefined);

  async function send(): Promise<void> {
    const sent = feed.note;
    if (!steerable || sending.busy || !sent.trim()) return;
    await sending.run(() =>
      question
        ? backend.agent.Answer(feed.id, question.id, sent.trim())
        : backend.agent.Say(feed.id, sent.trim()),
    );
    if (!sending.succeeded) return;
    if (feed.note.startsWith(sent)) feed.setNote(feed.note.slice(sent.length));
    session.turns++;
  }

  function onkeydown(event: KeyboardEvent): void {
    if (!isPlainEnter(event)) return;
    event.preventDefault();
    void send();
  }

  // The field goes when the sub-agent ends. Without the focus in the panel, Esc would not lead back.
  $effect.pre(() => {
    if (!steerable && box?.contains(document.activeElement)) draft.wantsFocus = true;
  });

  $effect(() => {
    if (!draft.wantsFocus) return;
    void tick().then(() => box?.querySelector<HTMLElement>('textarea, button')?.focus());
    draft.wantsFocus = false;
  });
</script>

<div bind:this={box} class="flex flex-col gap-1.5">
  {#if sending.problem}<Note tone="danger">{t('Not sent. {reason}', { reason: sending.problem })}</Note>{/if}
  {#if steerable || feed.note}
    <div
      class="bg-raised border-line-strong has-[textarea:focus]:border-accent flex items-end gap-1 rounded-lg border p-1.5 normal-nums"
    >
      <textarea
        bind:value={() => feed.note, (text) => feed.setNote(text)}
        rows={Math.min(feed.note.split('\n').length + 1, 8)}
        class="min-w-0 flex-1 resize-none px-1.5 py-1 outline-none"
        aria-label={t('Message to the sub-agent')}
        placeholder={question ? t('Answer the question') : t('Steer this sub-agent’s next step')}
        {onkeydown}></textarea>
      {#if steerable}
        <Button
          class="w-7 px-0!"
          aria-label={t('Stop this sub-agent')}
          title={t('Stop this sub-agent')}
          onclick={() => session.stop(feed.id)}
        >
          <Square size={10} fill="currentColor" />
        </Button>
      {/if}
      <Button
        variant="primary"
        class="w-7 px-0!"
        aria-label={question ? t('Send answer') : t('Steer')}
        disabled={!steerable || !feed.note.trim() || sending.busy}
        onclick={send}
      >
        <ArrowUp size={15} />
      </Button>
    </div>
  {/if}
  {#if !steerable}
    <div class="bg-chrome flex items-center gap-2 rounded-lg border py-1.5 pr-1.5 pl-3 text-sm">
      <p class="text-muted flex-1 normal-nums">{t('A sub-agent takes messages only while it works here.')}</p>
      <Button onclick={() => leaveChild(feed)}>{t('Go back')}</Button>
    </div>
  {/if}
</div>
