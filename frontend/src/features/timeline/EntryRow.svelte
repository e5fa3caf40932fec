<script lang="ts">
  import ArrowLeftRight from '@lucide/svelte/icons/arrow-left-right';
  import Flag from '@lucide/svelte/icons/flag';
  import Info from '@lucide/svelte/icons/info';
  import Pencil from '@lucide/svelte/icons/pencil';
  import TriangleAlert from '@lucide/svelte/icons/triangle-alert';
  import ChildRow from '$features/agents/ChildRow.svelte';
  import { feedHere } from '$features/session/here';
  import { t } from '$lib/i18n';
  import { said } from '$lib/i18n/said';
  import type { Entry } from '$features/session/entries';
  import { settings } from '$features/settings/settings.svelte';
  import Note from '$lib/ui/Note.svelte';
  import AsideRow from './AsideRow.svelte';
  import CommandRow from './CommandRow.svelte';
  import CompactionRow from './CompactionRow.svelte';
  import EndingRow from './EndingRow.svelte';
  import ExpansionRow from './ExpansionRow.svelte';
  import FeatureRow from './FeatureRow.svelte';
  import FoldRow from './FoldRow.svelte';
  import HookRow from './HookRow.svelte';
  import QuietLine from './QuietLine.svelte';
  import ReadsRow from './ReadsRow.svelte';
  import ReplyRow from './ReplyRow.svelte';
  import RetryRow from './RetryRow.svelte';
  import RewindRow from './RewindRow.svelte';
  import SingleCall from './SingleCall.svelte';
  import ToldRow from './ToldRow.svelte';
  import TranscriptionRow from './TranscriptionRow.svelte';
  import UndoRow from './UndoRow.svelte';
  import UserRow from './UserRow.svelte';
  import { view } from './view.svelte';

  interface Props {
    entry: Entry;
    latest: boolean;
    rewound: boolean;
    /** Whether it is inside a sub-agent's row. */
    nested?: boolean;
  }

  const { entry, latest, rewound, nested = false }: Props = $props();

  const feed = feedHere();
</script>

<article
  class={[
    'flow-root',
    !nested && ['mx-auto max-w-3xl pr-1.5', rewound ? 'rewound pl-9' : 'pl-4'],
    view.marked === entry.key && 'marked',
  ]}
  aria-current={view.marked === entry.key || undefined}
>
  {#if entry.kind === 'user'}
    <UserRow {entry} />
    {#if entry.expansion}<ExpansionRow key="{entry.key}-expansion" expansion={entry.expansion} />{/if}
  {:else if entry.kind === 'reply'}
    <ReplyRow {entry} />
  {:else if entry.kind === 'retry'}
    <RetryRow {entry} {latest} />
  {:else if entry.kind === 'ending'}
    <EndingRow {entry} {latest} />
  {:else if entry.kind === 'note'}
    {#if entry.look === 'warning'}
      <div class="py-1"><Note tone="warning">{settings.inWords(said(entry.text))}</Note></div>
    {:else}
      <QuietLine icon={entry.look === 'model' ? ArrowLeftRight : Info}>
        {settings.inWords(said(entry.text))}
      </QuietLine>
    {/if}
  {:else if entry.kind === 'edit'}
    {const target = $derived(entry.target)}
    <QuietLine icon={Pencil}>
      {entry.text}
      {#if target}
        <button
          type="button"
          class="hover:text-ink underline underline-offset-2"
          onclick={() => view.reveal(target, feed)}
        >
          {t('Show which')}
        </button>
      {/if}
    </QuietLine>
  {:else if entry.kind === 'summaryFailure'}
    <QuietLine icon={TriangleAlert} warning>
      {t('Summarising failed. {problem}', { problem: said(entry.problem.cause) })}
    </QuietLine>
  {:else if entry.kind === 'milestone'}
    <div class="flex items-start gap-2 py-2 text-sm">
      <Flag size={14} class="text-success mt-0.5 shrink-0" />
      <p class="min-w-0 wrap-anywhere"><span class="font-medium">{t('Task ended:')}</span> {entry.summary}</p>
      <span class="border-line-strong mt-2.25 min-w-4 flex-1 border-t"></span>
    </div>
  {:else if entry.kind === 'compaction'}
    <CompactionRow {entry} />
  {:else if entry.kind === 'command' && entry.aside}
    <AsideRow {entry} aside={entry.aside} />
  {:else if entry.kind === 'command'}
    <CommandRow {entry} />
  {:else if entry.kind === 'rewind'}
    <RewindRow {entry} />
  {:else if entry.kind === 'fold'}
    <FoldRow {entry} />
  {:else if entry.kind === 'undo'}
    <UndoRow {entry} />
  {:else if entry.kind === 'told'}
    <ToldRow {entry} />
  {:else if entry.kind === 'transcription'}
    <TranscriptionRow {entry} />
  {:else if entry.kind === 'feature'}
    <FeatureRow event={entry.event} />
  {:else if entry.kind === 'child'}
    {const run = $derived(feed.transcript.children[entry.run])}
    {#if run}<ChildRow {run} />{/if}
  {:else if entry.kind === 'hook'}
    <HookRow hook={entry} />
  {:else if entry.calls.length > 1}
    <ReadsRow {entry} />
  {:else}
    <SingleCall call={entry.calls[0]} />
  {/if}
</article>

<style>
  .rewound {
    --color-ink: var(--color-muted);
    color: var(--color-muted);
    background: linear-gradient(var(--color-line-strong) 0 0) 22px 0 / 1px 100% no-repeat;
  }

  .marked {
    box-shadow: inset 3px 0 var(--color-zone-history);
  }
</style>
