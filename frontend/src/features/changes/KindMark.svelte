<script lang="ts">
  import type { ChangeKind } from '$lib/backend';

  const { kind }: { kind: ChangeKind } = $props();
</script>

{#if kind !== 'modified'}
  <span class="text-muted shrink-0 text-xs">{kind === 'created' ? 'new' : 'deleted'}</span>
{/if}
