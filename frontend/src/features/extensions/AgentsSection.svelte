<script lang="ts">
  import Plus from '@lucide/svelte/icons/plus';
  import Route from '@lucide/svelte/icons/route';
  import Badge from '$features/context/Badge.svelte';
  import { showSettings } from '$features/settings/form.svelte';
  import { commands } from '$lib/commands.svelte';
  import { t } from '$lib/i18n';
  import { said } from '$lib/i18n/said';
  import Button from '$lib/ui/Button.svelte';
  import IconButton from '$lib/ui/IconButton.svelte';
  import Note from '$lib/ui/Note.svelte';
  import { caveatsOf, factsOf, purposeOf, toolsOf } from './agents';
  import Item from './Item.svelte';
  import { agents } from './listings.svelte';
  import { openAt } from './places';
  import Section from './Section.svelte';
  import { askForAgent } from './views';
  import { scopeName } from './words';

  const all = $derived(agents.value?.agents ?? []);
  const usable = $derived(all.filter(({ hiddenBy }) => !hiddenBy));
</script>

<Section id="agents" title={t('Agents')} count={usable.length} failure={agents.failure}>
  {#snippet actions()}
    <IconButton icon={Route} label={t('Choose the agents’ models')} onclick={() => showSettings('agents.')} />
    <IconButton icon={Plus} label={t('New agent…')} onclick={() => askForAgent()} />
  {/snippet}
  {#each agents.value?.strays ?? [] as route (route)}
    <div class="px-3 pb-1">
      <Note tone="warning">{t('The route {route} names no agent of this project.', { route })}</Note>
    </div>
  {/each}
  {#if all.some(({ untrusted }) => untrusted)}
    <div class="px-3 pb-1">
      <Button onclick={() => commands.run('trust.review')}>{t('Review trust…')}</Button>
    </div>
  {/if}
  <ul>
    {#each all as agent, index (index)}
      {const { name, path, scope, hiddenBy, problem } = $derived(agent)}
      <Item
        title={path ? t('Open {path}', { path }) : t('Make your own {name}…', { name })}
        onclick={() => (path ? openAt(path) : askForAgent(name))}
      >
        <span class="flex w-full items-center justify-between gap-2">
          <span class={['truncate', hiddenBy && 'text-muted']}>{name}</span>
          <Badge text={path ? scopeName(scope) : t('Built in')} />
        </span>
        {#if !hiddenBy}
          <span class="text-muted line-clamp-2 text-sm wrap-anywhere">{purposeOf(agent)}</span>
          <span class="text-xs wrap-anywhere">{factsOf(agent).join(' · ')}</span>
          {#if agent.domainRoutes}
            <span class="text-muted line-clamp-2 text-xs wrap-anywhere">
              {t('By domain: {routes}', { routes: agent.domainRoutes.join(', ') })}
            </span>
          {/if}
          <span class="text-muted truncate text-xs" title={toolsOf(agent)}>{toolsOf(agent)}</span>
          {#if problem}<span class="text-danger text-xs wrap-anywhere">{said(problem)}</span>{/if}
        {/if}
        {#each caveatsOf(agent) as caveat (caveat)}
          <span class={['text-xs wrap-anywhere', path ? 'text-warning' : 'text-muted']}>{caveat}</span>
        {/each}
      </Item>
    {/each}
  </ul>
</Section>
