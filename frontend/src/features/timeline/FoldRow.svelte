<script lang="ts">
  import FoldVertical from '@lucide/svelte/icons/fold-vertical';
  import type { FoldEntry } from '$features/session/entries';
  import { t } from '$lib/i18n';
  import { summaryOfFold } from './changed';
  import Line from './Line.svelte';
  import { view } from './view.svelte';

  const { entry }: { entry: FoldEntry } = $props();
</script>

<div class="pt-1.5">
  <Line
    icon={FoldVertical}
    label={summaryOfFold(entry.entries)}
    open={view.isOpen(entry.key)}
    ontoggle={(next) => view.setOpen(entry.key, next)}
  >
    {t('Not sent to the model')}
  </Line>
</div>
