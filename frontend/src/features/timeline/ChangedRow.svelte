<script lang="ts">
  import FileDiff from '@lucide/svelte/icons/file-diff';
  import UncertainMark from '$features/changes/UncertainMark.svelte';
  import UncoveredNote from '$features/changes/UncoveredNote.svelte';
  import { t } from '$lib/i18n';
  import type { Changed } from './changed';
  import ChangedFiles from './ChangedFiles.svelte';
  import Line from './Line.svelte';
  import { view } from './view.svelte';

  const { key, changed }: { key: string; changed: Changed } = $props();

  const open = $derived(view.isOpen(key));
</script>

{#if changed.count > 0}
  <div class="text-sm">
    <Line
      icon={FileDiff}
      label={t('Changed {n, plural, one {# file} other {# files}}', { n: changed.count })}
      {open}
      ontoggle={(next) => view.setOpen(key, next)}
    >
      {#if !open && changed.files.some(({ uncertain }) => uncertain)}<UncertainMark />{/if}
    </Line>
    {#if open}<div class="pl-5.5"><ChangedFiles files={changed.files} total={changed.count} /></div>{/if}
  </div>
{/if}
<UncoveredNote uncovered={changed.uncovered} />
