<script lang="ts">
  import { isPlainEnter } from '$features/composer/keys';
  import { t } from '$lib/i18n';
  import { matchesShortcut, shortcutLabel } from '$lib/shortcut';
  import Button from '$lib/ui/Button.svelte';
  import Note from '$lib/ui/Note.svelte';
  import AlwaysAllow from './AlwaysAllow.svelte';
  import { discardAmendment, openAmendment } from './amend';
  import type { Answer } from './answer.svelte';
  import { allowShortcut, denyShortcut } from './commands';

  const { answer }: { answer: Answer } = $props();

  const { hunks, leftOut, call } = $derived(answer);

  /** The second click of a double click would land on the next request, unread. */
  function once(run: () => Promise<void>): (event: MouseEvent) => void {
    return (event) => void (event.detail <= 1 && run());
  }

  /** So would a shortcut that is held down. */
  function ignoreRepeat(event: KeyboardEvent): void {
    if (event.repeat && [allowShortcut, denyShortcut].some((keys) => matchesShortcut(event, keys)))
      event.preventDefault();
  }
</script>

<svelte:document onkeydowncapture={ignoreRepeat} />

{#if answer.text !== undefined || hunks.length > 1}
  <p role="status" class="text-muted text-sm">
    {#if answer.text !== undefined}
      <span class="text-ink font-medium">{t('Allow writes your version.')}</span>
      <button
        type="button"
        class="hover:text-ink underline underline-offset-2"
        onclick={() => discardAmendment(answer)}
      >
        {t('Discard it')}
      </button>
    {:else if !answer.canAllow}
      {t('Tick a change, or deny the edit.')}
    {:else if leftOut.size > 0}
      {t('Allow applies {ticked} of {n} changes.', { ticked: hunks.length - leftOut.size, n: hunks.length })}
    {:else}
      {t('Allow applies all {n} changes.', { n: hunks.length })}
    {/if}
  </p>
{/if}
<input
  class="field"
  aria-label={t('Note to the agent')}
  placeholder={t('A note to the agent. Enter denies with it.')}
  bind:value={() => answer.note, (typed) => (answer.note = typed)}
  onkeydown={(event) => isPlainEnter(event) && answer.note.trim() && answer.deny()}
/>
<div class="@container flex flex-wrap items-center gap-x-2 gap-y-1">
  <Button
    variant="primary"
    title={shortcutLabel(allowShortcut)}
    disabled={!answer.canAllow}
    onclick={once(() => answer.allow())}
  >
    {t('Allow')}
    <kbd class="hidden font-sans text-xs font-normal @sm:inline">
      {shortcutLabel(allowShortcut)}
    </kbd>
  </Button>
  <Button title={shortcutLabel(denyShortcut)} onclick={once(() => answer.deny())}>
    {t('Deny')}
    <kbd class="text-muted hidden font-sans text-xs font-normal @[40em]:inline">
      {shortcutLabel(denyShortcut)}
    </kbd>
  </Button>
  <div class="-mr-1 ml-auto flex flex-wrap justify-end *:px-1.5">
    {#if call.intent?.diff}<Button variant="quiet" onclick={() => openAmendment(answer)}>
        {t('Amend…')}
      </Button>{/if}
    {#if call.suggested?.length}<AlwaysAllow {answer} />{/if}
  </div>
</div>
{#if answer.sending.problem && !answer.showsRules}<Note tone="danger">{answer.sending.problem}</Note>{/if}
