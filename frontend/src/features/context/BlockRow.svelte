<script lang="ts">
  import type { Snippet } from 'svelte';
  import SentImages from '$features/images/SentImages.svelte';
  import ExactText from '$features/timeline/ExactText.svelte';
  import type { Block, ZoneName } from '$lib/backend';
  import { formatBytes } from '$lib/format';
  import { t } from '$lib/i18n';
  import { said } from '$lib/i18n/said';
  import CopyButton from '$lib/markdown/CopyButton.svelte';
  import IconButton from '$lib/ui/IconButton.svelte';
  import { actionsOf, standingOf } from './actions';
  import Badge from './Badge.svelte';
  import { imagesOf } from './images';
  import { inspector } from './inspector.svelte';
  import { describeReduction, excerptOf, standingWords } from './words';
  import { zoneLooks } from './zones';

  interface Props {
    key: string;
    zone: ZoneName;
    block: Block;
    /** Goes before the label. */
    lead?: Snippet;
    /** Figures at the end of the line. They must be `--figures-width` wide. */
    children: Snippet;
    /** Takes the place of the block's text. */
    body?: Snippet;
  }

  const { key, zone, block, lead, children, body }: Props = $props();

  const label = $derived(said(block.label));
  const reduction = $derived(block.reduced && describeReduction(block.reduced));
  const open = $derived(inspector.openBlocks.has(key));
  const standing = $derived(standingOf(block));
  const images = $derived(imagesOf(block, inspector.transcript.entries));
  const actions = $derived(actionsOf(block));
  const marked = $derived(zone === 'history' && block.eventId === inspector.marked);
  const facts = $derived([
    zone === 'history' && block.eventId > 0 && t('id {id}', { id: block.eventId }),
    formatBytes(block.bytes),
    reduction && t('{how}; the original is kept', { how: reduction }),
  ]);
</script>

<div class="group/block relative" role="group" aria-label={label} aria-current={marked || undefined}>
  <span class={['pointer-events-none absolute inset-y-0 left-4 w-0.5 opacity-40', zoneLooks[zone].fill]}
  ></span>
  <button
    type="button"
    class={[
      'hover:bg-hover flex h-6.5 w-full items-center gap-1.5 pr-3 pl-7.5 text-left text-sm',
      marked && 'bg-selected',
    ]}
    title={label}
    aria-expanded={open}
    onclick={() => inspector.openBlocks[open ? 'delete' : 'add'](key)}
  >
    {@render lead?.()}
    <span class="text-muted min-w-0 truncate">
      <span class={['text-ink', open && 'font-medium']}>{label}</span>
      {excerptOf(block)}
    </span>
    {#if reduction && block.reduced !== standing}
      <Badge
        text={reduction}
        title={t('This request holds less than the original: {how}', { how: reduction })}
      />
    {/if}
    {#if standing}<Badge
        text={standingWords[standing]}
        strong
        title={t('By you. Requests sent before that stay as they were.')}
      />{/if}
    <span class="text-muted ml-auto flex">{@render children()}</span>
  </button>
  {#if open}
    <div class="pt-0.5 pr-3 pb-1 pl-7.5">
      {#if body}{@render body()}{:else}<ExactText
          text={block.text}
          label={t('Text of {block}', { block: label })}
        />{/if}
      {#if images.length > 0}<SentImages {images} />{/if}
      <div class="text-muted flex items-center pt-0.5 text-xs">
        <span class="flex-1">{facts.filter(Boolean).join(' · ')}</span>
        {@render buttons()}
        <CopyButton text={block.text} label={t('Copy text')} />
      </div>
    </div>
  {:else if actions.length > 0}
    <span
      class="bg-raised pointer-events-none absolute top-0 right-[calc(var(--figures-width)+12px)] flex rounded-md border opacity-0 group-hover/block:pointer-events-auto group-hover/block:opacity-100 group-has-focus-visible/block:opacity-100"
    >
      {@render buttons()}
    </span>
  {/if}
</div>

{#snippet buttons()}
  <!-- Keyed by place, so that the focus stays when Pin turns into Release. -->
  {#each actions as { icon, label, run }, index (index)}<IconButton {icon} {label} onclick={run} />{/each}
{/snippet}
