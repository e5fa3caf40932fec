<script lang="ts">
  import CircleAlert from '@lucide/svelte/icons/circle-alert';
  import Import from '@lucide/svelte/icons/import';
  import Plus from '@lucide/svelte/icons/plus';
  import { t } from '$lib/i18n';
  import { said } from '$lib/i18n/said';
  import Button from '$lib/ui/Button.svelte';
  import IconButton from '$lib/ui/IconButton.svelte';
  import Loading from '$lib/ui/Loading.svelte';
  import SideView from '$lib/ui/SideView.svelte';
  import AgentsSection from './AgentsSection.svelte';
  import { costInWords } from './cost';
  import HooksSection from './HooksSection.svelte';
  import Item from './Item.svelte';
  import { agents, hooks, servers, skills, tools } from './listings.svelte';
  import { openAt, shortPath } from './places';
  import Section from './Section.svelte';
  import ServerItem from './ServerItem.svelte';
  import SkillsSection from './SkillsSection.svelte';
  import { askToAdd, askToImport, openTools } from './views';

  const listings = [servers, agents, skills, hooks];
  const faults = $derived(listings.flatMap(({ value }) => value?.faults ?? []));
  const all = $derived(servers.value?.servers ?? []);

  for (const listing of [tools, agents, skills, hooks]) listing.follow();
</script>

<SideView title={t('Extensions')}>
  {#if [...listings, tools].some(({ value, failure }) => !value && !failure)}
    <Loading label={t('Loading the extensions')} />
  {:else}
    <div class="h-full overflow-y-auto">
      {#if faults.length > 0}
        <Section id="faults" title={t('Faults')} count={faults.length}>
          <ul>
            {#each faults as { file, line, message }, index (index)}
              <Item title={t('Open {path}', { path: file })} onclick={() => openAt(file, line)}>
                <span class="text-danger flex items-center text-sm font-medium">
                  <CircleAlert size={13} class="mr-1.5 shrink-0" />
                  <span class="truncate">{shortPath(file)}</span>{line > 0 ? `:${line}` : ''}
                </span>
                <span class="text-sm wrap-anywhere">{said(message)}</span>
              </Item>
            {/each}
          </ul>
        </Section>
      {/if}
      <Section id="servers" title={t('MCP servers')} count={all.length} failure={servers.failure}>
        {#snippet actions()}
          <IconButton icon={Import} label={t('Import servers…')} onclick={askToImport} />
          <IconButton icon={Plus} label={t('Add a server…')} onclick={askToAdd} />
        {/snippet}
        {#if all.length > 0}
          <ul>
            {#each all as server (server.name)}<ServerItem {server} />{/each}
          </ul>
        {:else}
          <p class="text-muted px-3 text-sm">
            {t(
              'Servers give the agent tools for your tracker, database or browser. A tool takes room in the context only once it is needed.',
            )}
          </p>
          <div class="flex flex-wrap gap-2 px-3 pt-2 pb-1">
            <Button variant="primary" onclick={askToAdd}>{t('Add one…')}</Button>
            <Button onclick={askToImport}>{t('Import…')}</Button>
          </div>
        {/if}
      </Section>
      <Section id="tools" title={t('Tools')} count={tools.value?.tools.length} failure={tools.failure}>
        {#if tools.value}
          <ul>
            <Item title={t('Show each tool’s cost and record')} onclick={openTools}>
              <span>{t('Cost and statistics')}</span>
              <span class="text-muted text-sm">{costInWords(tools.value)}</span>
            </Item>
          </ul>
        {/if}
      </Section>
      <SkillsSection />
      <HooksSection />
      <AgentsSection />
    </div>
  {/if}
</SideView>
