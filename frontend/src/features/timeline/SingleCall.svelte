<script lang="ts">
  import ChildRow from '$features/agents/ChildRow.svelte';
  import PermissionCard from '$features/permission/PermissionCard.svelte';
  import { type Call, needsAnswer, needsDecision } from '$features/session/entries';
  import { feedHere } from '$features/session/here';
  import { session } from '$features/session/session.svelte';
  import CallHooks from './CallHooks.svelte';
  import CallRow from './CallRow.svelte';
  import { changesOf } from './changed';
  import ChangedRow from './ChangedRow.svelte';
  import QuestionCard from './QuestionCard.svelte';
  import { explanationOf } from './words';

  const { call }: { call: Call } = $props();

  const feed = feedHere();
  const run = $derived(call.child === undefined ? undefined : feed.transcript.children[call.child]);
  /** One card is open at a time, and a nested timeline leaves it to the panel. */
  const held = $derived(
    (needsDecision(call) || needsAnswer(call)) &&
      (feed !== session.viewed || (session.ask !== undefined && session.ask.feed !== feed)),
  );
</script>

{#if run}<ChildRow {run} />{/if}
{#if held}
  <CallRow {call} held />
{:else if call.question}
  <QuestionCard {call} question={call.question} />
{:else if call.intent && needsDecision(call)}
  <PermissionCard {call} intent={call.intent} />
{:else if run}
  {const changed = $derived(changesOf(call))}
  <!-- A call can fail after its sub-agent has done well, such as when the work is brought back. -->
  {const explanation = $derived(run.ended?.status === 'done' && explanationOf(call))}
  <div class="pl-5.5">
    {#if explanation}<p class="text-danger line-clamp-4 pb-1 text-sm wrap-anywhere">{explanation}</p>{/if}
    {#if changed}<ChangedRow key="{call.key}-changed" {changed} />{/if}
  </div>
{:else}
  <CallRow {call} />
{/if}
<CallHooks hooks={call.hooks} />
