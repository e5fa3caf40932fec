<script lang="ts">
  import ChevronDown from '@lucide/svelte/icons/chevron-down';
  import GitFork from '@lucide/svelte/icons/git-fork';
  import ScrollText from '@lucide/svelte/icons/scroll-text';
  import SquarePen from '@lucide/svelte/icons/square-pen';
  import ModeSwitch from '$features/modes/ModeSwitch.svelte';
  import { session } from '$features/session/session.svelte';
  import { actionsFor } from '$features/sessions/actions';
  import { extentOf, formatWhen, stateOf, titleOf } from '$features/sessions/rows';
  import { commands } from '$lib/commands.svelte';
  import { t } from '$lib/i18n';
  import IconButton from '$lib/ui/IconButton.svelte';
  import Menu from '$lib/ui/Menu.svelte';

  const mostListed = 6;

  const title = $derived(session.info?.title || t('New session'));
  const recent = $derived(
    session.all.slice(0, mostListed).map((each) => ({
      label: titleOf(each),
      detail: `${stateOf(each) || formatWhen(each.updated)} · ${extentOf(each)}`,
      checked: each.id === session.id,
      run: () => session.show(each.id),
    })),
  );
  const items = $derived([
    ...recent,
    { label: t('All sessions…'), run: () => commands.run('view.sessions') },
    ...(session.info ? actionsFor(session.info) : []).map((item, index) => ({ ...item, apart: index === 0 })),
  ]);
  const waitingBehind = $derived(
    [...session.feeds.values()].find((feed) => feed !== session.feed && feed.asks.length > 0),
  );
</script>

<header class="@container flex h-9 shrink-0 items-center gap-1 border-b pr-2 pl-2.5 normal-nums">
  <div class="flex min-w-0 flex-1">
    {#if recent.length > 0}
      <Menu label={t('Session:')} {items}>
        {#snippet trigger()}
          {#if session.info?.forkedFrom}<GitFork
              size={13}
              class="shrink-0"
              aria-label={t('Fork:')}
              role="img"
            />{/if}
          <span class="text-ink truncate text-base font-medium">{title}</span>
          <ChevronDown size={14} class="shrink-0" />
        {/snippet}
      </Menu>
    {:else}
      <span class="px-1.5 font-medium">{session.id ? title : t('Agent')}</span>
    {/if}
  </div>
  {#if session.id}<ModeSwitch />{/if}
  {#if session.transcript.step > 0}
    <IconButton icon={ScrollText} label={t('Audit the session')} onclick={() => commands.run('audit.open')} />
  {/if}
  {#if session.id}<IconButton
      icon={SquarePen}
      label={t('New session')}
      onclick={() => commands.run('agent.new')}
    />{/if}
</header>
{#if waitingBehind}
  <button
    type="button"
    class="text-accent bg-chrome hover:bg-hover h-7 shrink-0 truncate border-b px-4 text-left text-sm font-medium"
    onclick={() => session.show(waitingBehind.id)}
  >
    {t('Another session needs you')}
  </button>
{/if}
