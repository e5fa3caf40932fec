<script lang="ts">
  import CircleAlert from '@lucide/svelte/icons/circle-alert';
  import FileText from '@lucide/svelte/icons/file-text';
  import Telescope from '@lucide/svelte/icons/telescope';
  import { Tabs } from 'bits-ui';
  import { tabs } from '$features/editor/tabs.svelte';
  import Banner from '$features/tasks/Banner.svelte';
  import Faults from '$features/tasks/Faults.svelte';
  import { followKnowledge } from '$features/tasks/follow.svelte';
  import PartTabs from '$features/tasks/PartTabs.svelte';
  import { backend, type GeneratedDocs } from '$lib/backend';
  import { t } from '$lib/i18n';
  import { notices } from '$lib/notices.svelte';
  import { parentOf } from '$lib/paths';
  import Button from '$lib/ui/Button.svelte';
  import EmptyState from '$lib/ui/EmptyState.svelte';
  import Loading from '$lib/ui/Loading.svelte';
  import { survey } from './actions';
  import AuditLog from './AuditLog.svelte';
  import Components from './Components.svelte';
  import { Knowledge } from './knowledge.svelte';
  import Rules from './Rules.svelte';
  import { shown } from './shown.svelte';

  const knowledge = new Knowledge();

  let skipped = $state.raw<GeneratedDocs['skipped']>([]);

  const { view, failure } = $derived(knowledge);
  const faults = $derived([
    ...(view?.faults ?? []),
    ...skipped.filter(({ file }) => !file.startsWith('.transom/')),
  ]);
  const parts = $derived([
    { id: 'rules', title: t('Rules'), count: view?.rules.length },
    { id: 'components', title: t('Components'), count: view?.components.length },
    { id: 'audit', title: t('Audit log') },
  ]);

  async function generate(): Promise<void> {
    const docs = await backend.knowledge.GenerateDocs();
    const [first] = docs.written;
    skipped = docs.skipped;
    if (!first) return;
    notices.offer(
      t('Wrote {n, plural, one {# page} other {# pages}} in {folder}.', {
        n: docs.written.length,
        folder: parentOf(first),
      }),
      { label: t('verb|Open'), run: () => tabs.openFile(first) },
    );
  }

  followKnowledge(knowledge.refresh);
</script>

{#if view}
  <section aria-label={t('Project knowledge')} class="@container h-full">
    <Tabs.Root class="flex h-full flex-col" bind:value={shown.part} onValueChange={knowledge.refresh}>
      <header class="shrink-0 border-b px-4 pt-3">
        <div class="mx-auto max-w-200">
          <div class="flex flex-wrap items-center justify-between gap-2 pb-1">
            <h2 class="text-lg font-semibold">{t('Project knowledge')}</h2>
            <div class="flex flex-wrap gap-2">
              <Button
                title={t('Explorers read the project, map its components and propose rules.')}
                onclick={() => survey().catch(notices.report)}
              >
                <Telescope size={13} />{t('Survey the codebase')}
              </Button>
              <Button
                title={t('Writes pages for people from the components, the rules and the finished tasks.')}
                onclick={() => generate().catch(notices.report)}
              >
                <FileText size={13} />{t('Generate docs')}
              </Button>
            </div>
          </div>
          <PartTabs label={t('Parts of the knowledge')} {parts} />
        </div>
      </header>
      {#each parts as { id } (id)}
        <Tabs.Content value={id} class="relative min-h-0 flex-1 overflow-y-auto px-4" tabindex={-1}>
          {#if id === shown.part}
            <div class="mx-auto flex max-w-200 flex-col gap-3 pt-3 pb-8">
              {#if failure}<Banner tone="danger" text={failure} />{/if}
              <Faults {faults} />
              {#if id === 'rules'}
                <Rules {knowledge} rules={view.rules} />
              {:else if id === 'components'}
                <Components {knowledge} components={view.components} />
              {:else}
                <AuditLog changes={knowledge.changes} />
              {/if}
            </div>
          {/if}
        </Tabs.Content>
      {/each}
    </Tabs.Root>
  </section>
{:else if failure}
  <EmptyState icon={CircleAlert} title={t('The knowledge can’t be shown')} detail={failure}>
    <Button onclick={knowledge.refresh}>{t('Try again')}</Button>
  </EmptyState>
{:else}
  <Loading label={t('Loading the knowledge')} />
{/if}
