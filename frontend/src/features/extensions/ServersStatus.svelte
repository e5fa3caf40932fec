<script lang="ts">
  import Unplug from '@lucide/svelte/icons/unplug';
  import { untrack } from 'svelte';
  import { commands } from '$lib/commands.svelte';
  import { t } from '$lib/i18n';
  import { listOf } from '$lib/i18n/list';
  import { servers } from './listings.svelte';
  import { withdraw } from './news';

  const troubles = new Set(['reconnecting', 'failed', 'needs_sign_in']);
  const down = $derived(servers.value?.servers.filter(({ state }) => troubles.has(state)) ?? []);

  let wasDown: string[] = [];

  servers.follow();
  $effect(() => {
    const names = down.map(({ name }) => name);
    for (const name of wasDown) if (!names.includes(name)) untrack(() => withdraw(name));
    wasDown = names;
  });
</script>

{#if down.length > 0}
  <button
    type="button"
    class="hover:bg-hover text-warning flex h-full items-center gap-1 px-2"
    title={t('MCP servers that are not connected: {names}', { names: listOf(down.map(({ name }) => name)) })}
    onclick={() => commands.run('extensions.servers')}
  >
    <Unplug size={12} />{t('{n, plural, one {# server} other {# servers}} down', { n: down.length })}
  </button>
{/if}
