<script lang="ts">
  import GitMerge from '@lucide/svelte/icons/git-merge';
  import type { RowProps } from '$features/session/rows';
  import QuietLine from '$features/timeline/QuietLine.svelte';
  import { t } from '$lib/i18n';

  const { event }: RowProps<'task_merged'> = $props();

  const { branch, into } = $derived(event.data);
</script>

<QuietLine icon={GitMerge}>{t('Merged {branch} into {into}.', { branch, into })}</QuietLine>
