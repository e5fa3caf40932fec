<script lang="ts">
  import Ellipsis from '@lucide/svelte/icons/ellipsis';
  import Unplug from '@lucide/svelte/icons/unplug';
  import { Tabs } from 'bits-ui';
  import { revealHidden } from '$features/timeline/words';
  import { formatInteger } from '$lib/format';
  import { t } from '$lib/i18n';
  import { said } from '$lib/i18n/said';
  import Button from '$lib/ui/Button.svelte';
  import EmptyState from '$lib/ui/EmptyState.svelte';
  import Menu from '$lib/ui/Menu.svelte';
  import Note from '$lib/ui/Note.svelte';
  import { actionsFor, perform, remedyFor } from './actions';
  import FileLink from './FileLink.svelte';
  import Health from './Health.svelte';
  import { servers } from './listings.svelte';
  import OfferList from './OfferList.svelte';
  import PermissionMenu from './PermissionMenu.svelte';
  import ServerLog from './ServerLog.svelte';
  import ToolTable from './ToolTable.svelte';
  import { scopeName, stateInWords, stateLooks, transportName } from './words';

  const { name }: { name: string } = $props();

  const server = $derived(servers.value?.servers.find((each) => each.name === name));
  const parts = $derived([
    { id: 'tools', title: t('Tools'), count: server?.toolCount },
    { id: 'resources', title: t('Resources'), count: server?.resources },
    { id: 'prompts', title: t('Prompts'), count: server?.prompts },
    { id: 'log', title: t('Log'), count: 0 },
  ] as const);
  // svelte-ignore state_referenced_locally (a server that is in trouble opens on its log)
  let part = $state(server?.error ? 'log' : 'tools');
</script>

{#if server}
  {const remedy = $derived(remedyFor(server))}
  <section aria-label={t('Server {name}', { name })} class="flex h-full flex-col">
    <header class="flex shrink-0 flex-col gap-1 px-3 pt-3 pb-1">
      <div class="flex flex-wrap items-center gap-x-2">
        <Health state={server.state} />
        <h2 class="min-w-0 truncate text-lg font-semibold">{name}</h2>
        <span class={['text-sm font-medium', stateLooks[server.state].colour]}>{stateInWords(server)}</span>
        <div class="text-muted -mr-1 ml-auto flex items-center gap-1 text-sm">
          {#if remedy}<Button class="text-ink mr-2" onclick={() => perform(remedy)}>
              {remedy.label}
            </Button>{/if}
          <span aria-hidden="true">{t('Permission')}</span>
          <PermissionMenu server={name} rule={server.rule} label={t('Permission for {name}:', { name })} />
          <Menu label={t('Actions for {title}', { title: name })} items={actionsFor(server)}>
            {#snippet trigger()}<Ellipsis size={14} />{/snippet}
          </Menu>
        </div>
      </div>
      <code class="text-muted line-clamp-2 font-mono text-xs break-all">{revealHidden(server.target)}</code>
      <p class="text-muted flex flex-wrap gap-x-1 text-xs">
        {[server.software, transportName(server.transport), scopeName(server.scope)]
          .filter(Boolean)
          .join(' · ')} ·
        <FileLink file={server.file} line={server.line} />
      </p>
      {#if server.error}<Note tone={server.state === 'failed' ? 'danger' : 'warning'}>
          {said(server.error)}
        </Note>{/if}
    </header>
    <Tabs.Root class="flex min-h-0 flex-1 flex-col" bind:value={part}>
      <Tabs.List class="flex h-8 shrink-0 gap-4 border-b px-3" aria-label={t('Server {name}', { name })}>
        {#each parts as { id, title, count } (id)}
          <Tabs.Trigger
            value={id}
            class="text-muted hover:text-ink data-[state=active]:border-accent data-[state=active]:text-ink -mb-px flex items-center gap-1 border-b border-transparent text-sm font-medium"
          >
            {title}
            {#if count}<span class="text-muted text-xs font-normal">{formatInteger(count)}</span>{/if}
          </Tabs.Trigger>
        {/each}
      </Tabs.List>
      {#each parts as { id } (id)}
        <Tabs.Content value={id} class="min-h-0 flex-1" tabindex={-1}>
          {#if id === part}
            {#if id === 'tools'}
              <ToolTable server={name} />
            {:else if id === 'log'}
              <ServerLog {name} />
            {:else}
              <OfferList {name} kind={id} />
            {/if}
          {/if}
        </Tabs.Content>
      {/each}
    </Tabs.Root>
  </section>
{:else}
  <EmptyState
    icon={Unplug}
    title={t('{name} is gone', { name })}
    detail={servers.failure || t('No file lists this server any more.')}
  />
{/if}
