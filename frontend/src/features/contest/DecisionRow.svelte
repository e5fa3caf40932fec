<script lang="ts">
  import Columns3 from '@lucide/svelte/icons/columns-3';
  import { feedHere } from '$features/session/here';
  import type { RowProps } from '$features/session/rows';
  import LineAction from '$features/timeline/LineAction.svelte';
  import QuietLine from '$features/timeline/QuietLine.svelte';
  import { t } from '$lib/i18n';
  import { openContest } from './commands';
  import { decisionWords } from './words';

  const { event }: RowProps<'contest_decided'> = $props();

  const feed = feedHere();
</script>

<div class="flex items-start justify-between gap-2 text-xs">
  <QuietLine icon={Columns3} warning={Boolean(event.data.conflicts)}>{decisionWords(event.data)}</QuietLine>
  <LineAction label={t('Compare')} onclick={() => openContest(feed.id, event.data.contest)} />
</div>
