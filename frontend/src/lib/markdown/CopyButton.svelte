<script lang="ts">
  import Check from '@lucide/svelte/icons/check';
  import Copy from '@lucide/svelte/icons/copy';
  import { notices } from '$lib/notices.svelte';
  import IconButton from '$lib/ui/IconButton.svelte';

  const { text, label }: { text: string; label: string } = $props();

  let copied = $state(false);

  /** The desktop window's origin may lack the clipboard API, but every engine has the copy command. */
  function copy(): void {
    const fill = (event: ClipboardEvent): void => {
      event.clipboardData?.setData('text/plain', text);
      event.preventDefault();
      copied = true;
    };
    document.addEventListener('copy', fill);
    document.execCommand('copy');
    document.removeEventListener('copy', fill);
    if (!copied) void writeClipboard();
  }

  async function writeClipboard(): Promise<void> {
    try {
      await navigator.clipboard.writeText(text);
      copied = true;
    } catch {
      notices.report('The clipboard is not available. Select the text and copy it instead.');
    }
  }

  const reset = (): void => void (copied = false);
</script>

<IconButton
  icon={copied ? Check : Copy}
  label={copied ? 'Copied' : label}
  onclick={copy}
  onblur={reset}
  onpointerleave={reset}
/>
