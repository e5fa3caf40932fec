<script lang="ts">
  import GitBranch from '@lucide/svelte/icons/git-branch';
  import Info from '@lucide/svelte/icons/info';
  import TriangleAlert from '@lucide/svelte/icons/triangle-alert';
  import type { RowProps } from '$features/session/rows';
  import QuietLine from '$features/timeline/QuietLine.svelte';
  import { t } from '$lib/i18n';
  import { said } from '$lib/i18n/said';

  const { event }: RowProps<'execution_started'> = $props();

  const { title, branch, committed, unseen = 0, notes = [] } = $derived(event.data);
</script>

<QuietLine icon={GitBranch}>
  {committed > 0
    ? t('Going on with “{title}” on the branch {branch}.', { title, branch })
    : t('Carrying out “{title}” on the branch {branch}.', { title, branch })}
</QuietLine>
{#if unseen > 0}
  <QuietLine icon={TriangleAlert} warning>
    {t('Workers do not see your uncommitted changes to {n, plural, one {# file} other {# files}}.', {
      n: unseen,
    })}
  </QuietLine>
{/if}
{#each notes as note, index (index)}<QuietLine icon={Info}>{said(note)}</QuietLine>{/each}
