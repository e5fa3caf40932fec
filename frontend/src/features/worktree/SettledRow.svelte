<script lang="ts">
  import GitMerge from '@lucide/svelte/icons/git-merge';
  import type { RowProps } from '$features/session/rows';
  import QuietLine from '$features/timeline/QuietLine.svelte';
  import { revealHidden } from '$features/timeline/words';
  import { outcomeOf } from './words';

  const { event }: RowProps<'conflict_settled'> = $props();
  const { choice, path } = $derived(event.data);
</script>

<QuietLine icon={GitMerge} warning={choice === 'markers'}>{outcomeOf(choice, revealHidden(path))}</QuietLine>
