<script lang="ts">
  import ShieldQuestionMark from '@lucide/svelte/icons/shield-question-mark';
  import LineCounts from '$features/changes/LineCounts.svelte';
  import type { Call } from '$features/session/entries';
  import { feedHere } from '$features/session/here';
  import { session } from '$features/session/session.svelte';
  import ArgumentList from '$features/timeline/ArgumentList.svelte';
  import { diffsOf } from '$features/timeline/changed';
  import CommandBlock from '$features/timeline/CommandBlock.svelte';
  import DiffBlock from '$features/timeline/DiffBlock.svelte';
  import FileDiffs from '$features/timeline/FileDiffs.svelte';
  import { revealHidden, summaryBesideCommand } from '$features/timeline/words';
  import type { Intent } from '$lib/backend';
  import { t } from '$lib/i18n';
  import { said } from '$lib/i18n/said';
  import { answerTo } from './answer.svelte';
  import AnswerBar from './AnswerBar.svelte';
  import HunkPicker from './HunkPicker.svelte';
  import Reach from './Reach.svelte';

  /** `docked` is for a card that has little height, and so scrolls. */
  const { call, intent, docked = false }: { call: Call; intent: Intent; docked?: boolean } = $props();

  const feed = feedHere();
  // svelte-ignore state_referenced_locally (a row's call never changes)
  const answer = answerTo({ feed, call });
  const risky = $derived(Boolean(intent.escapes || intent.destructive || intent.private));

  function reportSight(card: Element): () => void {
    const observer = new IntersectionObserver(
      (changes) => {
        session.permissionInSight = (changes.at(-1)?.intersectionRatio ?? 0) > 0;
      },
      { threshold: [0, 0.01] },
    );
    session.permissionInSight = false;
    observer.observe(card);
    return () => {
      observer.disconnect();
      session.permissionInSight = false;
    };
  }
</script>

<section
  class={[
    'bg-raised my-1.5 flex flex-col gap-2 rounded-lg border p-3',
    risky ? 'border-warning' : 'border-accent',
    docked && 'min-h-0 overflow-x-hidden overflow-y-auto *:shrink-0',
  ]}
  aria-label={t('Permission request')}
  data-permission
  {@attach reportSight}
>
  <!-- A long diff would scroll away the name of what is being allowed. -->
  <div
    class={[
      'flex gap-2',
      intent.diff && 'bg-raised sticky z-1 -my-2 py-2 [@media(height<560px)]:static',
      docked ? '-top-3' : 'top-0',
    ]}
  >
    <ShieldQuestionMark size={16} class={['mt-0.5 shrink-0', risky ? 'text-warning' : 'text-accent']} />
    <div class="min-w-0 flex-1 wrap-anywhere">
      <p class="font-medium">{revealHidden(summaryBesideCommand(intent.summary, intent.command))}</p>
      <p class="text-muted text-sm">{revealHidden(said(call.reason ?? ''))}</p>
    </div>
    {#if intent.diff}<span class="mt-0.5">
        <LineCounts added={intent.diff.added} removed={intent.diff.removed} />
      </span>{/if}
  </div>
  {#if intent.diff && answer.hunks.length > 1}
    <HunkPicker {answer} diff={intent.diff} locked={feed.elsewhere || answer.text !== undefined} />
  {:else if intent.diff}
    <DiffBlock key={call.key} diff={intent.diff} folded={40} />
  {/if}
  <FileDiffs key={call.key} diffs={diffsOf(intent)} folded={24} />
  {#if intent.command}
    <CommandBlock key={call.key} command={intent.command} />
    {#if intent.path && intent.path !== '.'}<p class="text-muted text-sm wrap-anywhere">
        {t('In {folder}', { folder: revealHidden(intent.path) })}
      </p>{/if}
  {/if}
  {#if intent.effect === 'call' || intent.arguments}<ArgumentList json={intent.arguments ?? ''} />{/if}
  {#if intent.address}
    <code class="bg-sunken rounded-md border px-2.5 py-1.5 font-mono text-sm break-all">
      {revealHidden(intent.address)}
    </code>
  {/if}
  <Reach {intent} />
  {#if feed.elsewhere}
    <p class="text-muted text-sm">{t('Waiting for an answer in the other process.')}</p>
  {:else}
    <div
      class={[
        'flex flex-col gap-2',
        docked && 'bg-raised sticky -bottom-3 z-1 -mx-3 -mb-3 border-t px-3 pt-2 pb-3',
      ]}
    >
      <AnswerBar {answer} />
    </div>
  {/if}
</section>
