<script lang="ts">
  import History from '@lucide/svelte/icons/history';
  import { session } from '$features/session/session.svelte';
  import { t } from '$lib/i18n';
  import IconButton from '$lib/ui/IconButton.svelte';
  import { rewind } from './rewind.svelte';

  const { step, class: extra }: { step: number; class?: string } = $props();
</script>

{#if step <= session.transcript.step && !session.elsewhere}
  <IconButton
    icon={History}
    label={t('Rewind to before step {step}…', { step })}
    class={extra}
    onclick={() => rewind.to(step)}
  />
{/if}
