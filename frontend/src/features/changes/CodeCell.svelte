<script lang="ts">
  import MessageSquarePlus from '@lucide/svelte/icons/message-square-plus';
  import { t } from '$lib/i18n';
  import type { Span } from '$lib/markdown/highlight';
  import Spans from '$lib/markdown/Spans.svelte';
  import { hang } from './hangingIndent';
  import type { LineRow, Side } from './rows';

  interface Props {
    row: LineRow;
    side: Side;
    text: string;
    tabSize: number;
    spans: Span[];
    oncomment: () => void;
  }

  const { row, side, text, tabSize, spans, oncomment }: Props = $props();

  const looks = {
    old: { tag: 'del', sign: '−', tint: 'bg-removed' },
    new: { tag: 'ins', sign: '+', tint: 'bg-added' },
  };
  const look = $derived(row.hunk && looks[side]);
  const line = $derived(row[side] ?? 0);
</script>

<div
  class={[
    'group/cell flex min-w-0 flex-1',
    row.hunk?.kept ? 'text-muted [&_span]:text-inherit!' : look?.tint,
  ]}
>
  <button
    type="button"
    class="text-muted hover:text-accent flex h-5 shrink-0 scroll-my-12 items-center pl-2 select-none"
    tabindex="-1"
    data-stop="line"
    aria-label={side === 'old'
      ? t('Comment on old line {line}', { line })
      : t('Comment on line {line}', { line })}
    onclick={oncomment}
  >
    <span class="w-(--digits) text-right">{line}</span>
    <span class="flex w-6 justify-center group-hover/cell:hidden">{look?.sign}</span>
    <MessageSquarePlus size={13} class="text-accent hidden w-6 group-hover/cell:block" />
  </button>
  <svelte:element
    this={look?.tag ?? 'span'}
    class="block min-w-0 flex-1 pr-2 wrap-anywhere whitespace-pre-wrap no-underline"
    style={hang(text, tabSize)}
  >
    <Spans {spans} />
  </svelte:element>
</div>
