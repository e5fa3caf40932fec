<script lang="ts">
  import ArchiveRestore from '@lucide/svelte/icons/archive-restore';
  import CircleAlert from '@lucide/svelte/icons/circle-alert';
  import Trash2 from '@lucide/svelte/icons/trash-2';
  import X from '@lucide/svelte/icons/x';
  import { Virtualizer } from 'virtua/svelte';
  import { Attempt } from '$lib/attempt.svelte';
  import { backend, onPush, type SessionInfo } from '$lib/backend';
  import { t } from '$lib/i18n';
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
    <div class="min-h-0 flex-1 overflow-y-auto" role="list" aria-label={t('Sessions in the trash')}>
      <Virtualizer data={trashed} getKey={({ id }) => id}>
        {#snippet children(info)}
          <div class="flex items-center py-1 pr-2 pl-3" role="listitem">
            <div class="min-w-0 flex-1">
              <p class="truncate" title={titleOf(info)}>{titleOf(info)}</p>
              <p class="text-muted text-xs">
                {info.expired ? t('session|Expired') : t('session|Deleted')}{info.purges &&
                  ` · ${t('kept until {date}', { date: formatWhen(info.purges) })}`}
              </p>
            </div>
            <IconButton
              icon={ArchiveRestore}
              label={t('Restore {title}', { title: titleOf(info) })}
              onclick={() => restore(info)}
            />
            <IconButton
              icon={X}
              label={t('Delete {title} for good…', { title: titleOf(info) })}
              onclick={() => purge([info])}
            />
          </div>
        {/snippet}
      </Virtualizer>
    </div>
    <div class="grid border-t p-3">
      <Button onclick={() => purge(trashed ?? [])}>{t('Empty the trash…')}</Button>
    </div>
  </div>
{:else if trashed}
  <EmptyState
    icon={Trash2}
    title={t('The trash is empty')}
    detail={t('Deleted and expired sessions wait here before they go for good.')}
  />
{:else if loading.problem}
  <EmptyState icon={CircleAlert} title={t('The trash can’t be listed')} detail={loading.problem}>
    <Button onclick={load}>{t('Try again')}</Button>
  </EmptyState>
{:else}
  <Loading label={t('Listing the trash')} />
{/if}
