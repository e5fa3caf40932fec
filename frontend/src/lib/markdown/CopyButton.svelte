<script lang="ts">
  import Check from '@lucide/svelte/icons/check';
  import Copy from '@lucide/svelte/icons/copy';
  import { writeClipboard } from '$lib/clipboard';
  import { notices } from '$lib/notices.svelte';
  import IconButton from '$lib/ui/IconButton.svelte';
  import { t } from '../i18n';

  const { text, label }: { text: string; label: string } = $props();

  let copied = $state(false);

  function copy(): void {
    writeClipboard(text).then(() => (copied = true), notices.report);
  }

  const reset = (): void => void (copied = false);
</script>

<IconButton
  icon={copied ? Check : Copy}
  label={copied ? t('Copied') : label}
  onclick={copy}
  onblur={reset}
  onpointerleave={reset}
/>
