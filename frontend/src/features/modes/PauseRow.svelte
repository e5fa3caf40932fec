<script lang="ts">
  import Pause from '@lucide/svelte/icons/pause';
  import type { RowProps } from '$features/session/rows';
  import QuietLine from '$features/timeline/QuietLine.svelte';
  import { t } from '$lib/i18n';

  const { event }: RowProps<'pause_requested' | 'execution_paused'> = $props();
</script>

<QuietLine icon={Pause}>
  {event.type === 'pause_requested'
    ? t('You asked for a pause after this step.')
    : t('Paused with {done} of {n, plural, one {# step} other {# steps}} committed.', {
        done: event.data.committed,
        n: event.data.steps,
      })}
</QuietLine>
