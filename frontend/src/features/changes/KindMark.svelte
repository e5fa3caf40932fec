<script lang="ts">
  import type { ChangeKind } from '$lib/backend';
  import { t } from '$lib/i18n';

  const { kind }: { kind: ChangeKind } = $props();
</script>

{#if kind !== 'modified'}
  <span class={['shrink-0 text-xs font-medium', kind === 'created' ? 'text-success' : 'text-danger']}>
    {kind === 'created' ? t('file|new') : t('file|deleted')}
  </span>
{/if}
