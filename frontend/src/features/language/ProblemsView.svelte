<script lang="ts">
  import CircleCheck from '@lucide/svelte/icons/circle-check';
  import Ellipsis from '@lucide/svelte/icons/ellipsis';
  import MessageSquarePlus from '@lucide/svelte/icons/message-square-plus';
  import SearchX from '@lucide/svelte/icons/search-x';
  import Unplug from '@lucide/svelte/icons/unplug';
  import { addText } from '$features/composer/add';
  import { tabs } from '$features/editor/tabs.svelte';
  import { settings } from '$features/settings/settings.svelte';
  import { commands } from '$lib/commands.svelte';
  import { matchesAllWords } from '$lib/filter';
  import { t } from '$lib/i18n';
  import Button from '$lib/ui/Button.svelte';
  import EmptyState from '$lib/ui/EmptyState.svelte';
  import ListFrame from './ListFrame.svelte';
  import PlaceList from './PlaceList.svelte';
  import { problems, type FileProblem } from './problems.svelte';
  import { servers } from './servers.svelte';
  import { severities } from './severities';
  import { stateOf } from './words';

  let filter = $state('');

  const shown = $derived(
    problems.all.filter(({ path, message, source, severity }) =>
      matchesAllWords(filter, path, message, source, severities[severity].name),
    ),
  );
  const anyRuns = $derived(servers.all.some(({ state }) => state === 'running'));
  const atWork = $derived(servers.all.find(({ state, detail }) => state === 'running' && detail));
  const held = $derived(servers.all.find(({ state }) => state === 'untrusted') ?? servers.all[0]);

  function send(): Promise<void> {
    // Not translated: the model reads it.
    const lines = shown.map(
      ({ path, line, column, severity, message }) => `${path}:${line}:${column}: ${severity}: ${message}`,
    );
    return addText('problems', lines.join('\n'));
  }

  function open({ path, line, column }: FileProblem, { quietly }: { quietly: boolean }): Promise<void> {
    return tabs.openFile(path, line, { column, quietly });
  }
</script>

{#snippet bar()}
  <input
    class="field h-6 max-w-64"
    aria-label={t('Filter problems')}
    placeholder={t('Filter problems')}
    bind:value={filter}
  />
  <Button variant="quiet" class="ml-auto h-6!" disabled={shown.length === 0} onclick={send}>
    <MessageSquarePlus size={14} />{t('Send to agent')}
  </Button>
{/snippet}

<ListFrame bar={problems.all.length > 0 ? bar : undefined}>
  {#if shown.length > 0}
    <PlaceList label={t('Problems')} places={shown} onopen={open}>
      {#snippet line({ severity, message, source, line, column })}
        {const look = $derived(severities[severity])}
        <look.icon size={14} class={['shrink-0', look.color]} role="img" aria-label={look.name} />
        <span class="truncate" title={message}>{message}</span>
        <span class="text-muted shrink-1000 truncate text-sm">{source}</span>
        <span class="text-muted text-sm">{line}:{column}</span>
      {/snippet}
    </PlaceList>
  {:else if problems.all.length > 0}
    <EmptyState icon={SearchX} title={t('No problem fits the filter')} detail={t('Try fewer words.')} />
  {:else if atWork}
    <EmptyState icon={Ellipsis} title={t('No problems so far')} detail={stateOf(atWork)} />
  {:else if anyRuns}
    <EmptyState
      icon={CircleCheck}
      title={t('No problems')}
      detail={t('The language servers have found nothing wrong.')}
    />
  {:else}
    {const idle = $derived(
      settings.value('language.enabled') === 'false'
        ? t('Language servers are turned off in the settings.')
        : t('One starts when you open a file in its language, if it is installed.'),
    )}
    <EmptyState icon={Unplug} title={t('No language server is running')} detail={held ? stateOf(held) : idle}>
      {#if held?.state === 'untrusted'}
        <Button onclick={() => commands.run('trust.review')}>{t('Folder Trust…')}</Button>
      {:else if held && held.state !== 'starting'}
        <Button onclick={() => commands.run('language.restart')}>{t('Restart')}</Button>
      {/if}
    </EmptyState>
  {/if}
</ListFrame>
