<script lang="ts">
  import ArchiveRestore from '@lucide/svelte/icons/archive-restore';
  import CircleAlert from '@lucide/svelte/icons/circle-alert';
  import Trash2 from '@lucide/svelte/icons/trash-2';
  import X from '@lucide/svelte/icons/x';
  import { Virtualizer } from 'virtua/svelte';
  import { Attempt } from '$lib/attempt.svelte';
  import { backend, onPush, type SessionInfo } from '$lib/backend';
  import { coalesced } from '$lib/turns';
  import Button from '$lib/ui/Button.svelte';
  import EmptyState from '$lib/ui/EmptyState.svelte';
  import IconButton from '$lib/ui/IconButton.svelte';
  import Loading from '$lib/ui/Loading.svelte';
  import { purge, restore } from './actions';
  import { formatWhen, titleOf } from './rows';

  const loading = new Attempt();
  let trashed = $state.raw<SessionInfo[]>();

  const load = coalesced(async () => {
    trashed = await loading.run(() => backend.sessions.Trash());
  });

  $effect(() => {
    void load();
    return onPush('sessions', () => void load());
  });
</script>

{#if trashed?.length}
  <div class="flex h-full flex-col normal-nums">
    <div class="min-h-0 flex-1 overflow-y-auto" role="list" aria-label="Sessions in the trash">
      <Virtualizer data={trashed} getKey={({ id }) => id}>
        {#snippet children(info)}
          <div class="flex items-center py-1 pr-2 pl-3" role="listitem">
            <div class="min-w-0 flex-1">
              <p class="truncate" title={titleOf(info)}>{titleOf(info)}</p>
              <p class="text-muted truncate text-xs">
                {info.expired ? 'Expired' : 'Deleted'}{info.purges &&
                  ` · kept until ${formatWhen(info.purges)}`}
              </p>
            </div>
            <IconButton icon={ArchiveRestore} label="Restore {titleOf(info)}" onclick={() => restore(info)} />
            <IconButton icon={X} label="Delete {titleOf(info)} for good…" onclick={() => purge([info])} />
          </div>
        {/snippet}
      </Virtualizer>
    </div>
    <div class="grid border-t p-3">
      <Button onclick={() => purge(trashed ?? [])}>Empty the trash…</Button>
    </div>
  </div>
{:else if trashed}
  <EmptyState
    icon={Trash2}
    title="The trash is empty"
    detail="Deleted and expired sessions wait here before they go for good."
  />
{:else if loading.problem}
  <EmptyState icon={CircleAlert} title="The trash can’t be listed" detail={loading.problem}>
    <Button onclick={load}>Try again</Button>
  </EmptyState>
{:else}
  <Loading label="Listing the trash" />
{/if}
