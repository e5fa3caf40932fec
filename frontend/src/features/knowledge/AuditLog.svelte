<script lang="ts">
  import History from '@lucide/svelte/icons/history';
  import { open as openSession } from '$features/sessions/actions';
  import type { ActorKind, KnowledgeAction, KnowledgeChange } from '$lib/backend';
  import { matchesAllWords } from '$lib/filter';
  import { formatMoment } from '$lib/format';
  import { t } from '$lib/i18n';
  import { said } from '$lib/i18n/said';
  import { notices } from '$lib/notices.svelte';
  import EmptyState from '$lib/ui/EmptyState.svelte';
  import Loading from '$lib/ui/Loading.svelte';
  import { openStored } from './actions';
  import { maxChanges } from './knowledge.svelte';
  import { shown } from './shown.svelte';
  import Toolbar from './Toolbar.svelte';

  const { changes }: { changes?: KnowledgeChange[] } = $props();

  const actors: Record<ActorKind, string> = {
    user: t('You'),
    agent: t('An agent'),
    // Not translated: it is a name.
    transom: 'Transom',
    outside: t('Another program'),
  };
  const actions: Record<KnowledgeAction, { name: string; colour: string }> = {
    created: { name: t('file|Created'), colour: 'text-success' },
    changed: { name: t('file|Changed'), colour: 'text-muted' },
    deleted: { name: t('file|Deleted'), colour: 'text-danger' },
  };
  const link = 'rounded-sm text-left underline-offset-2 hover:underline';

  const found = $derived(
    (changes ?? []).filter(({ by, action, file, changes: fields = [] }) =>
      matchesAllWords(shown.filter, actors[by], actions[action].name, file, ...fields),
    ),
  );
</script>

{#if !changes}
  <Loading label={t('Loading the audit log')} />
{:else if changes.length === 0}
  <EmptyState
    icon={History}
    title={t('Nothing has changed yet')}
    detail={t('Each change to a rule, a component or a task is listed here, with who made it.')}
  />
{:else}
  <Toolbar found={found.length} />
  <ol aria-label={t('Audit log')} class="divide-y rounded-md border text-sm normal-nums empty:hidden">
    {#each found as { at, by, session, action, file, changes: fields }, index (index)}
      <li class="px-3 py-1.5">
        <div class="flex flex-wrap items-baseline gap-x-2">
          <span class={actions[action].colour}>{actions[action].name}</span>
          {#if action === 'deleted' || file.includes('..')}
            <span class="min-w-0 wrap-anywhere">{file}</span>
          {:else}
            <button type="button" class={[link, 'min-w-0 wrap-anywhere']} onclick={() => openStored(file)}>
              {file}
            </button>
          {/if}
          <span class="text-muted text-xs @max-lg:basis-full @lg:ml-auto">
            {#if session}
              <button
                type="button"
                class={link}
                title={t('Show the session')}
                onclick={() => openSession(session).catch(notices.report)}
              >
                {actors[by]}
              </button>
            {:else}
              {actors[by]}
            {/if}
            · {formatMoment(at)}
          </span>
        </div>
        {#if fields}
          <p class="text-muted line-clamp-3 font-mono text-xs wrap-anywhere">
            {fields.map(said).join(' · ')}
          </p>
        {/if}
      </li>
    {/each}
  </ol>
  {#if changes.length === maxChanges}
    <button type="button" class={[link, 'text-muted text-sm']} onclick={() => openStored('audit.jsonl')}>
      {t('These are the newest {n}. Open the whole log', { n: maxChanges })}
    </button>
  {/if}
{/if}
