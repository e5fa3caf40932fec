<script lang="ts">
  import ArrowDown from '@lucide/svelte/icons/arrow-down';
  import ArrowUp from '@lucide/svelte/icons/arrow-up';
  import GitBranch from '@lucide/svelte/icons/git-branch';
  import GitCommit from '@lucide/svelte/icons/git-commit-horizontal';
  import { commands } from '$lib/commands.svelte';
  import { t } from '$lib/i18n';
  import { repository } from './repository.svelte';

  const { class: extra, size }: { class: string; size: number } = $props();

  const { head, state: now } = $derived(repository);
  const detached = $derived(now?.branch === '');
  const Icon = $derived(detached ? GitCommit : GitBranch);
  const label = $derived.by(() => {
    const place = detached
      ? t('Switch branch: detached at {head}', { head })
      : t('Switch branch: on {head}', { head });
    if (!now?.upstream) return place;
    const { ahead, behind, upstream } = now;
    return t('{place}, {ahead} ahead of and {behind} behind {upstream}', { place, ahead, behind, upstream });
  });
</script>

<button
  type="button"
  aria-label={label}
  title={label}
  disabled={!now}
  class={['flex min-w-0 items-center', extra]}
  onclick={() => commands.run('git.switch')}
>
  <Icon {size} class="text-muted shrink-0" />
  <span class="truncate normal-nums">{head}</span>
  {#if now?.ahead}<span class="text-muted flex items-center text-xs">
      <ArrowUp size={11} />{now.ahead}
    </span>{/if}
  {#if now?.behind}<span class="text-muted flex items-center text-xs">
      <ArrowDown size={11} />{now.behind}
    </span>{/if}
</button>
