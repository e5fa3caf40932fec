<script lang="ts">
  import Ellipsis from '@lucide/svelte/icons/ellipsis';
  import type { ServerSummary } from '$lib/backend';
  import { t } from '$lib/i18n';
  import { said } from '$lib/i18n/said';
  import Button from '$lib/ui/Button.svelte';
  import Menu from '$lib/ui/Menu.svelte';
  import { actionsFor, perform, remedyFor } from './actions';
  import Health from './Health.svelte';
  import Item from './Item.svelte';
  import { openServer } from './views';
  import { scopeName, stateInWords, stateLooks, transportName } from './words';

  const { server }: { server: ServerSummary } = $props();

  const { name, state, error } = $derived(server);
  const remedy = $derived(remedyFor(server));
  const facts = $derived([
    ...(state === 'ready' ? [t('{n, plural, one {# tool} other {# tools}}', { n: server.toolCount })] : []),
    scopeName(server.scope),
    transportName(server.transport),
  ]);
</script>

<Item title={server.target} onclick={() => openServer(name)}>
  <span class="flex items-center gap-1.5 pr-6"><Health {state} /><span class="truncate">{name}</span></span>
  <span class="text-muted pl-4.5 text-xs">
    <span class={['font-medium', stateLooks[state].colour]}>{stateInWords(server)}</span>
    · {facts.filter(Boolean).join(' · ')}
  </span>
  {#if error && state !== 'needs_sign_in'}<span class="text-muted line-clamp-3 pl-4.5 text-sm wrap-anywhere">
      {said(error)}
    </span>{/if}
  {#snippet extra()}
    <div
      class="absolute top-0.5 right-1 opacity-0 group-focus-within/item:opacity-100 group-hover/item:opacity-100 has-data-[state=open]:opacity-100"
    >
      <Menu label={t('Actions for {title}', { title: name })} items={actionsFor(server)}>
        {#snippet trigger()}<Ellipsis size={14} />{/snippet}
      </Menu>
    </div>
    {#if remedy}<Button class="mb-1.5 ml-6.5 h-6!" onclick={() => perform(remedy)}>
        {remedy.label}
      </Button>{/if}
  {/snippet}
</Item>
