<script lang="ts">
  import { onMount } from 'svelte';
  import { revealHidden } from '$features/timeline/words';
  import { Attempt } from '$lib/attempt.svelte';
  import { backend, type McpOffers } from '$lib/backend';
  import { commands } from '$lib/commands.svelte';
  import { t } from '$lib/i18n';
  import { said } from '$lib/i18n/said';
  import Button from '$lib/ui/Button.svelte';
  import Dialog from '$lib/ui/Dialog.svelte';
  import Loading from '$lib/ui/Loading.svelte';
  import Note from '$lib/ui/Note.svelte';
  import { scopeName } from './words';

  const { onclose }: { onclose: () => void } = $props();

  const states = { new: '', present: t('Already here'), clash: t('Its name is taken'), broken: t('Broken') };
  const [looking, importing] = [new Attempt(), new Attempt()];
  let found = $state.raw<McpOffers>();
  let ticked = $state<string[]>([]);
  const problem = $derived(importing.problem || looking.problem);

  async function look(): Promise<void> {
    found = await looking.run(() => backend.extensions.Importable());
    ticked = found?.offers.flatMap(({ id, state }) => (state === 'new' ? id : [])) ?? [];
  }

  async function importTicked(): Promise<void> {
    await importing.run(() => backend.extensions.Import(ticked));
    if (!importing.succeeded) return look();
    onclose();
    await commands.run('extensions.servers');
  }

  onMount(look);
</script>

<Dialog
  wide
  title={t('Import MCP servers')}
  description={t('From Claude Desktop, Claude Code, Cursor and VS Code.')}
  {onclose}
>
  {#if found?.offers.length}
    <div
      role="group"
      aria-label={t('Servers that were found')}
      class="min-h-0 overflow-y-auto rounded-lg border py-1"
    >
      {#each found.offers as offer, index (index)}
        <label
          class={['flex items-start gap-2.5 px-3 py-1.5', offer.state === 'new' && 'hover:bg-hover']}
          title={offer.file}
        >
          <input
            type="checkbox"
            class="mt-0.75"
            value={offer.id}
            bind:group={ticked}
            disabled={offer.state !== 'new'}
          />
          <span class="flex min-w-0 flex-1 flex-col wrap-anywhere">
            <span>
              {offer.name} <span class="text-muted ml-1 text-xs">{offer.app} · {scopeName(offer.scope)}</span>
            </span>
            <code class="text-muted font-mono text-xs">{revealHidden(offer.target)}</code>
            {#if offer.problem}<span class="text-warning text-xs">{said(offer.problem)}</span>{/if}
          </span>
          <span class="text-muted shrink-0 text-xs/5">{states[offer.state]}</span>
        </label>
      {/each}
    </div>
  {:else if found}
    <p class="text-muted rounded-lg border p-6 text-center">
      {t('None of them has a server on this machine.')}
    </p>
  {:else if looking.busy}
    <Loading label={t('Looking for servers')} />
  {/if}
  {#each found?.faults ?? [] as { file, line, message }, index (index)}
    <Note tone="warning">{line > 0 ? `${file}:${line}` : file}: {said(message)}</Note>
  {/each}
  {#if problem}<Note tone="danger">{problem}</Note>{/if}
  {#snippet actions()}
    <Button variant="quiet" onclick={onclose}>{t('Cancel')}</Button>
    <Button variant="primary" disabled={ticked.length === 0 || importing.busy} onclick={importTicked}>
      {ticked.length > 0
        ? t('Import {n, plural, one {# server} other {# servers}}', { n: ticked.length })
        : t('Import')}
    </Button>
  {/snippet}
</Dialog>
