<script lang="ts">
  import Info from '@lucide/svelte/icons/info';
  import { type Entry, needsDecision } from '$features/session/entries';
  import CallRow from './CallRow.svelte';
  import EndingRow from './EndingRow.svelte';
  import PermissionCard from './PermissionCard.svelte';
  import QuestionCard from './QuestionCard.svelte';
  import ReadsRow from './ReadsRow.svelte';
  import ReplyRow from './ReplyRow.svelte';
  import RetryRow from './RetryRow.svelte';
  import UserRow from './UserRow.svelte';
  import { view } from './view.svelte';

  const { entry, latest }: { entry: Entry; latest: boolean } = $props();
</script>

<article
  class={['mx-auto flow-root max-w-3xl pr-1.5 pl-4', view.marked === entry.key && 'marked']}
  aria-current={view.marked === entry.key || undefined}
>
  {#if entry.kind === 'user'}
    <UserRow {entry} />
  {:else if entry.kind === 'reply'}
    <ReplyRow {entry} />
  {:else if entry.kind === 'retry'}
    <RetryRow {entry} {latest} />
  {:else if entry.kind === 'ending'}
    <EndingRow {entry} {latest} />
  {:else if entry.kind === 'note'}
    <p class="text-muted flex gap-2 py-1 text-sm wrap-anywhere">
      <Info size={14} class="mt-0.5 shrink-0" />{entry.text}
    </p>
  {:else if entry.calls.length > 1}
    <ReadsRow {entry} />
  {:else}
    {const call = $derived(entry.calls[0])}
    {#if call.question}
      <QuestionCard {call} question={call.question} />
    {:else if call.intent && needsDecision(call)}
      <PermissionCard {call} intent={call.intent} />
    {:else}
      <CallRow {call} />
    {/if}
  {/if}
</article>

<style>
  .marked {
    box-shadow: inset 3px 0 var(--color-zone-history);
  }
</style>
