<script lang="ts">
  import ChevronDown from '@lucide/svelte/icons/chevron-down';
  import ScrollText from '@lucide/svelte/icons/scroll-text';
  import SquarePen from '@lucide/svelte/icons/square-pen';
  import { session } from '$features/session/session.svelte';
  import type { SessionInfo } from '$lib/backend';
  import { commands } from '$lib/commands.svelte';
  import { formatMoment } from '$lib/format';
  import IconButton from '$lib/ui/IconButton.svelte';
  import Menu from '$lib/ui/Menu.svelte';

  function detailOf({ id, updated }: SessionInfo): string {
    const feed = session.feeds.get(id);
    if (!feed?.active) return formatMoment(updated);
    return feed.waiting ? 'Needs you' : 'Working';
  }

  const title = $derived(session.all.find(({ id }) => id === session.id)?.title || 'New session');
  const items = $derived(
    session.all.map((each) => ({
      label: each.title || 'Untitled',
      detail: detailOf(each),
      checked: each.id === session.id,
      run: () => session.show(each.id),
    })),
  );
  const waitingBehind = $derived(
    [...session.feeds.values()].find((feed) => feed !== session.feed && feed.waiting),
  );
</script>

<header class="flex h-9 shrink-0 items-center gap-1 border-b pr-2 pl-2.5">
  <div class="flex min-w-0 flex-1">
    {#if items.length > 0}
      <Menu label="Sessions" {items}>
        {#snippet trigger()}
          <span class="text-ink truncate text-base font-medium">{title}</span>
          <ChevronDown size={14} class="shrink-0" />
        {/snippet}
      </Menu>
    {:else}
      <span class="px-1.5 font-medium">{session.id ? title : 'Agent'}</span>
    {/if}
  </div>
  {#if waitingBehind}
    <button
      type="button"
      class="text-accent hover:bg-hover h-6 shrink-0 rounded-sm px-1.5 text-sm font-medium"
      onclick={() => session.show(waitingBehind.id)}
    >
      Another session needs you
    </button>
  {/if}
  {#if session.transcript.step > 0}
    <IconButton icon={ScrollText} label="Audit the session" onclick={() => commands.run('audit.open')} />
  {/if}
  {#if session.id}<IconButton
      icon={SquarePen}
      label="New session"
      onclick={() => commands.run('agent.new')}
    />{/if}
</header>
