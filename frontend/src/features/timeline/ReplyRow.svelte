<script lang="ts">
  import Brain from '@lucide/svelte/icons/brain';
  import type { ReplyEntry } from '$features/session/entries';
  import { t } from '$lib/i18n';
  import Markdown from '$lib/markdown/Markdown.svelte';
  import InspectButton from './InspectButton.svelte';
  import Line from './Line.svelte';
  import { view } from './view.svelte';

  const { entry }: { entry: ReplyEntry } = $props();

  const remarks = {
    stop: '',
    cancelled: '',
    length: t('The reply was cut off at the token limit.'),
    filtered: t('The provider’s content filter cut the reply off.'),
  };

  const streaming = $derived(!entry.finish);
  const open = $derived(view.isOpen(entry.key));
  const remark = $derived(entry.finish && remarks[entry.finish]);
</script>

{#if entry.reasoning}
  <Line icon={Brain} label={t('Reasoning')} {open} ontoggle={(next) => view.setOpen(entry.key, next)} />
  {#if open}
    <div class="text-muted mb-1 ml-1.5 border-l pl-4 text-sm">
      <Markdown text={entry.reasoning} {streaming} />
    </div>
  {/if}
{/if}
{#if entry.text}
  <div class="group/source relative py-1.5">
    <Markdown text={entry.text} {streaming} />{#if !streaming}<InspectButton
        eventId={entry.eventId}
        step={entry.step}
        floating
      />{/if}
  </div>
{/if}
{#if remark}<p class="text-warning pb-1.5 text-sm">{remark}</p>{/if}
