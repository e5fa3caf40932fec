<script lang="ts">
  import Undo2 from '@lucide/svelte/icons/undo-2';
  import type { Feed } from '$features/session/feed.svelte';
  import { session } from '$features/session/session.svelte';
  import { t } from '$lib/i18n';
  import IconButton from '$lib/ui/IconButton.svelte';

  const { feed }: { feed: Feed } = $props();

  const times = { steer: t('Next step'), queue: t('After this run') };
  const { pending } = $derived(feed.transcript);
</script>

{#if pending.length > 0}
  <ul
    class="border-line-strong max-h-24 overflow-y-auto rounded-lg border border-dashed py-0.5"
    aria-label={t('Pending messages')}
  >
    {#each pending as message (message.id)}
      <li class="flex h-7 items-center gap-2 pr-1 pl-3">
        <span class="min-w-0 flex-1 truncate" title={message.text}>{message.text}</span>
        <span class="text-muted shrink-0 text-xs">
          {feed.active ? times[message.delivery] : t('With the next run')}
        </span>
        <IconButton
          icon={Undo2}
          label={t('message|Take back')}
          disabled={feed.elsewhere}
          onclick={() => session.withdraw(feed, message)}
        />
      </li>
    {/each}
  </ul>
{/if}
