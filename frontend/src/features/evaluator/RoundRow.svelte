<script lang="ts">
  import Scale from '@lucide/svelte/icons/scale';
  import type { RowProps } from '$features/session/rows';
  import QuietLine from '$features/timeline/QuietLine.svelte';
  import { t } from '$lib/i18n';

  const { event }: RowProps<'evaluation_started'> = $props();

  const { round, maxRounds } = $derived(event.data);
</script>

<QuietLine icon={Scale}>{t('Evaluation, round {round} of {maxRounds}', { round, maxRounds })}</QuietLine>
