<script lang="ts">
  import Bot from '@lucide/svelte/icons/bot';
  import { untrack } from 'svelte';
  import PermissionCard from '$features/permission/PermissionCard.svelte';
  import type { Ask } from '$features/session/feed.svelte';
  import { provideFeed } from '$features/session/here';
  import { session } from '$features/session/session.svelte';
  import QuestionCard from '$features/timeline/QuestionCard.svelte';
  import { t } from '$lib/i18n';
  import { nameOf } from './words';

  const { ask }: { ask: Ask } = $props();

  const { feed, call } = untrack(() => ask);
  provideFeed(feed);
  const others = $derived((session.feed?.asks.length ?? 1) - 1);
</script>

<!-- @component What a session waits for while its own timeline is not the one on screen. -->
<section
  aria-label={t('Waiting for you')}
  class="mx-auto flex max-h-3/5 min-h-0 w-full max-w-3xl flex-col border-t px-4 pt-1"
>
  <div class="flex h-6 shrink-0 items-center gap-2 text-sm">
    <Bot size={14} class="text-accent shrink-0" />
    <button
      type="button"
      class="h-6 truncate rounded-sm font-medium underline-offset-2 hover:underline"
      title={t('Show its timeline')}
      onclick={() => session.view(feed)}
    >
      {feed.parent ? nameOf(feed) : t('The main agent')}
    </button>
    {#if others > 0}
      <span class="text-muted ml-auto shrink-0 text-xs">{t('{n} more waiting', { n: others })}</span>
    {/if}
  </div>
  {#if call.question}
    <div class="min-h-0 overflow-y-auto"><QuestionCard {call} question={call.question} /></div>
  {:else if call.intent}
    <PermissionCard {call} intent={call.intent} docked />
  {/if}
</section>
