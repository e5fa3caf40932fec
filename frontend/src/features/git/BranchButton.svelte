<script lang="ts">
  import ArrowDown from '@lucide/svelte/icons/arrow-down';
  import ArrowUp from '@lucide/svelte/icons/arrow-up';
  import GitBranch from '@lucide/svelte/icons/git-branch';
  import GitCommit from '@lucide/svelte/icons/git-commit-horizontal';
  import { commands } from '$lib/commands.svelte';
  import { repository } from './repository.svelte';

  const { class: extra, size }: { class: string; size: number } = $props();

  const { head, state: now } = $derived(repository);
  const detached = $derived(now?.branch === '');
  const Icon = $derived(detached ? GitCommit : GitBranch);
  const label = $derived(
    [
      `Switch branch: ${detached ? 'detached at' : 'on'} ${head}`,
      now?.upstream && `${now.ahead} ahead of and ${now.behind} behind ${now.upstream}`,
    ]
      .filter(Boolean)
      .join(', '),
  );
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
