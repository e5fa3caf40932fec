<script lang="ts">
  import Bot from '@lucide/svelte/icons/bot';
  import X from '@lucide/svelte/icons/x';
  import { session } from '$features/session/session.svelte';
  import { t } from '$lib/i18n';
  import IconButton from '$lib/ui/IconButton.svelte';
  import { nameOf } from './words';

  const { inspected } = $derived(session);
</script>

<!-- @component Says that the inspector shows a sub-agent, if it does. -->
{#if inspected?.parent}
  <div class="bg-selected flex h-7 shrink-0 items-center gap-2 pr-2 pl-3 text-sm">
    <Bot size={14} class="shrink-0" role="img" aria-label={t('Sub-agent')} />
    <span class="flex-1 truncate font-medium" title={nameOf(inspected)}>{nameOf(inspected)}</span>
    <IconButton
      icon={X}
      label={t('Inspect the main session')}
      onclick={() => session.inspect(session.feed)}
    />
  </div>
{/if}
