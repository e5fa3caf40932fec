<script lang="ts">
  import FolderGit2 from '@lucide/svelte/icons/folder-git-2';
  import type { RowProps } from '$features/session/rows';
  import QuietLine from '$features/timeline/QuietLine.svelte';
  import { t } from '$lib/i18n';

  const { event }: RowProps<'worktree_entered'> = $props();
</script>

<QuietLine icon={FolderGit2}>
  {event.data.worktree
    ? t('From here on, the session works in a worktree.')
    : t('From here on, the session works in your folder.')}
</QuietLine>
