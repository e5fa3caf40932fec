<script lang="ts">
  import Pencil from '@lucide/svelte/icons/pencil';
  import Trash2 from '@lucide/svelte/icons/trash-2';
  import { isComposing, isPlainEnter } from '$features/composer/keys';
  import { rich, t } from '$lib/i18n';
  import Phrase from '$lib/i18n/Phrase.svelte';
  import Button from '$lib/ui/Button.svelte';
  import IconButton from '$lib/ui/IconButton.svelte';
  import { commenting } from './commenting.svelte';
  import type { LineComment } from './comments';

  interface Props {
    comment: LineComment;
    /** It is not under its line, so it quotes it. */
    adrift?: boolean;
  }

  const { comment, adrift = false }: Props = $props();

  let card = $state<HTMLElement>();

  /** The focus goes back to the line, so that the keys go on working. */
  function leave(action: () => void): void {
    const line = card?.closest('[data-row]')?.querySelector<HTMLElement>('[data-stop]');
    (line ?? card?.closest<HTMLElement>('[tabindex="0"]'))?.focus({ preventScroll: true });
    action();
  }

  const done = (): void => leave(() => (commenting.editing = undefined));
  const cancel = (): void => leave(() => commenting.cancel());

  function onkeydown(event: KeyboardEvent): void {
    if (isPlainEnter(event)) done();
    else if (event.key === 'Escape' && !isComposing(event)) cancel();
    else return;
    event.preventDefault();
  }

  function takeFocus(field: HTMLElement): void {
    if (commenting.wantsFocus) field.focus();
    commenting.wantsFocus = false;
  }
</script>

<div
  bind:this={card}
  class="bg-raised border-line-strong mx-3 my-1.5 flex max-w-xl flex-col gap-1.5 rounded-lg border p-1.5 font-sans text-base"
  role="group"
  aria-label={t('Comment on {path}, line {line}', { path: comment.path, line: comment.line })}
>
  {#if adrift}
    <p class="text-muted truncate px-1.5 text-sm">
      {#snippet quote()}<code class="font-mono">{comment.quote.trim()}</code>{/snippet}
      <Phrase parts={rich('{path}:{line} was {quote}', { path: comment.path, line: comment.line, quote })} />
    </p>
  {/if}
  {#if commenting.editing?.id === comment.id}
    <textarea
      class="field h-16! resize-none py-1 text-base!"
      aria-label={t('Comment')}
      placeholder={t('What should the agent change here?')}
      bind:value={() => comment.text, (text) => commenting.write(comment.id, text)}
      {onkeydown}
      {@attach takeFocus}></textarea>
    <div class="flex justify-end gap-1">
      <Button variant="quiet" class="h-6!" onclick={cancel}>{t('Cancel')}</Button>
      <Button class="h-6!" disabled={!comment.text.trim()} onclick={done}>{t('Save')}</Button>
    </div>
  {:else}
    <div class="flex">
      <p class="min-w-0 flex-1 px-1.5 py-0.5 wrap-anywhere whitespace-pre-wrap">{comment.text}</p>
      <IconButton icon={Pencil} label={t('Edit the comment')} onclick={() => commenting.edit(comment)} />
      <IconButton
        icon={Trash2}
        label={t('Delete the comment')}
        onclick={() => leave(() => commenting.remove(comment.id))}
      />
    </div>
  {/if}
</div>
