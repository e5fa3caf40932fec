<script lang="ts">
  import CircleAlert from '@lucide/svelte/icons/circle-alert';
  import SearchX from '@lucide/svelte/icons/search-x';
  import Wrench from '@lucide/svelte/icons/wrench';
  import { SvelteSet } from 'svelte/reactivity';
  import { Virtualizer } from 'virtua/svelte';
  import { matchesAllWords } from '$lib/filter';
  import { language, t } from '$lib/i18n';
  import Button from '$lib/ui/Button.svelte';
  import EmptyState from '$lib/ui/EmptyState.svelte';
  import Loading from '$lib/ui/Loading.svelte';
  import Select from '$lib/ui/Select.svelte';
  import { costInWords } from './cost';
  import { tools } from './listings.svelte';
  import ToolRow from './ToolRow.svelte';

  /** Without a server, it lists all tools. */
  const { server }: { server?: string } = $props();

  const orders = [
    { value: 'name', label: t('By name') },
    { value: 'tokens', label: t('By tokens') },
    { value: 'calls', label: t('By calls') },
    { value: 'meanMs', label: t('By time') },
  ] as const;

  const { compare } = new Intl.Collator(language, { numeric: true });

  let filter = $state('');
  let order = $state<(typeof orders)[number]['value']>('name');
  const opened = new SvelteSet<string>();

  const all = $derived(tools.value?.tools.filter((tool) => !server || tool.server === server) ?? []);
  const sorted = $derived.by(() => {
    const by = order;
    return all.toSorted((a, b) =>
      by === 'name' ? compare(a.server, b.server) || compare(a.original, b.original) : b[by] - a[by],
    );
  });
  const shown = $derived(
    sorted.filter(({ name, original, description }) => matchesAllWords(filter, name, original, description)),
  );

  tools.follow();
</script>

<section
  aria-label={server ? t('Tools of {server}', { server }) : t('All tools')}
  class="@container flex h-full flex-col"
>
  {#if tools.failure}
    <EmptyState icon={CircleAlert} title={t('The tools can’t be shown')} detail={tools.failure}>
      <Button onclick={tools.refresh}>{t('Try again')}</Button>
    </EmptyState>
  {:else if !tools.value}
    <Loading label={t('Loading the tools')} />
  {:else if all.length === 0}
    <EmptyState
      icon={Wrench}
      title={t('No tools')}
      detail={t('A server’s tools are listed while it is connected.')}
    />
  {:else}
    <div class="flex h-10 shrink-0 items-center gap-2 px-3">
      <input
        bind:value={filter}
        aria-label={t('Filter the tools')}
        placeholder={t('Filter the tools')}
        class="field max-w-80"
      />
      <div class="ml-auto w-32 shrink-0">
        <Select
          label={t('Order')}
          value={order}
          items={[...orders]}
          onpick={(picked) => (order = orders.find(({ value }) => value === picked)?.value ?? order)}
        />
      </div>
    </div>
    <div
      aria-hidden="true"
      class="text-muted flex shrink-0 gap-2 overflow-y-scroll border-b pr-1 pb-1 pl-3 text-xs *:truncate @max-xl:hidden"
    >
      <span class="flex-1">{t('Tool')}</span>
      {#each [t('Tokens'), t('Calls'), t('Success'), t('Mean')] as title (title)}
        <span class="w-12 text-right">{title}</span>
      {/each}
      <span class="w-32 pl-3.5">{t('Permission')}</span>
    </div>
    {#if shown.length === 0}
      <EmptyState icon={SearchX} title={t('No tool matches')} detail={t('Try fewer words.')} />
    {:else}
      {#key `${filter} ${order}`}
        <div class="min-h-0 flex-1 overflow-y-scroll @max-xl:border-t">
          <Virtualizer data={shown} getKey={({ name }) => name} bufferSize={400}>
            {#snippet children(tool)}<ToolRow {tool} {opened} withServer={!server} />{/snippet}
          </Virtualizer>
        </div>
      {/key}
    {/if}
    <p class="bg-chrome text-muted shrink-0 border-t px-3 py-1 text-xs">
      {shown.length < all.length
        ? t('{shown, number} of {n, plural, one {# tool} other {# tools}}', {
            shown: shown.length,
            n: all.length,
          })
        : costInWords(tools.value, server)}
    </p>
  {/if}
</section>
