<script lang="ts">
  import CircleAlert from '@lucide/svelte/icons/circle-alert';
  import type { Snippet } from 'svelte';
  import { t } from '../i18n';
  import { messageOf } from '../notices.svelte';
  import Button from './Button.svelte';
  import EmptyState from './EmptyState.svelte';

  const { children }: { children: Snippet } = $props();
</script>

<!-- @component Keeps a fault in one panel from taking the window, and its unsaved files, with it. -->
<svelte:boundary onerror={(error) => reportError(error)}>
  {@render children()}
  {#snippet failed(error, reset)}
    <EmptyState icon={CircleAlert} title={t('This panel stopped working')} detail={messageOf(error)}>
      <Button onclick={reset}>{t('Show it again')}</Button>
    </EmptyState>
  {/snippet}
</svelte:boundary>
