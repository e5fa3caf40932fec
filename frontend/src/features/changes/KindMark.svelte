<script lang="ts">
  import type { ChangeKind } from '$lib/backend';

  const { kind }: { kind: ChangeKind } = $props();
</script>

{#if kind !== 'modified'}
  <span class={['shrink-0 text-xs font-medium', kind === 'created' ? 'text-success' : 'text-danger']}>
    {kind === 'created' ? 'new' : 'deleted'}
  </span>
{/if}
