<script lang="ts">
  import CornerDownRight from '@lucide/svelte/icons/corner-down-right';
  import MessageCircleQuestionMark from '@lucide/svelte/icons/message-circle-question-mark';
  import { isPlainEnter } from '$features/composer/keys';
  import { draft } from '$features/session/draft.svelte';
  import { type Call, needsAnswer } from '$features/session/entries';
  import { feedHere } from '$features/session/here';
  import { session } from '$features/session/session.svelte';
  import { formatSeconds } from '$lib/format';
  import { t } from '$lib/i18n';
  import Markdown from '$lib/markdown/Markdown.svelte';
  import Button from '$lib/ui/Button.svelte';
  import { secondsUntil } from './clock';
  import InspectButton from './InspectButton.svelte';

  const { call, question }: { call: Call; question: NonNullable<Call['question']> } = $props();

  const feed = feedHere();
  const waiting = $derived(needsAnswer(call));

  function answer(text: string): void {
    if (!text.trim()) return;
    void session.answer(text.trim());
    draft.wantsFocus = true;
  }

  function onkeydown(event: KeyboardEvent): void {
    if (!isPlainEnter(event)) return;
    // The focus moves to the composer, which would get the line break.
    event.preventDefault();
    answer(session.note);
  }
</script>

<section
  class={[
    'group/source relative my-1.5 flex flex-col gap-2 rounded-lg border p-3',
    waiting && 'border-accent bg-raised',
  ]}
  aria-label={t('Question')}
>
  <div class="flex gap-2">
    <MessageCircleQuestionMark
      size={16}
      class={['mt-0.5 shrink-0', waiting ? 'text-accent' : 'text-muted']}
    />
    <div class="min-w-0 flex-1"><Markdown text={question.message} /></div>
  </div>
  {#if !waiting}
    <p class="text-muted flex gap-2">
      <CornerDownRight size={16} class="mt-0.5 shrink-0" />
      {#if call.answer?.timedOut}
        {t('No answer came in time, so the agent went on.')}
      {:else if call.answer}
        <span class="text-ink min-w-0 wrap-anywhere whitespace-pre-wrap">{call.answer.answer}</span>
      {:else}
        {t('Not answered.')}
      {/if}
    </p>
  {:else if feed.elsewhere}
    <p class="text-muted text-sm">{t('Waiting for an answer in the other process.')}</p>
  {:else}
    {#each question.options ?? [] as option, index (index)}
      <button
        type="button"
        class="bg-selected hover:bg-hover rounded-md px-2.5 py-1 text-left font-medium wrap-anywhere"
        onclick={(event) => event.detail <= 1 && answer(option)}
      >
        {option}
      </button>
    {/each}
    <div class="flex gap-2">
      <input
        class="field"
        aria-label={t('Your answer')}
        placeholder={t('Answer in your own words')}
        bind:value={session.note}
        {onkeydown}
      />
      <Button disabled={!session.note.trim()} onclick={() => answer(session.note)}>{t('verb|Answer')}</Button>
    </div>
    {#if question.timeoutMs > 0}
      <p class="text-muted text-sm" role="timer">
        {t('Goes on by itself in {time}', {
          time: formatSeconds(secondsUntil(question.askedAt + question.timeoutMs)),
        })}
      </p>
    {/if}
  {/if}
  {#if call.resultEventId}<InspectButton eventId={call.resultEventId} floating />{/if}
</section>
