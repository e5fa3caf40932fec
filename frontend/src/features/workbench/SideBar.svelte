<script lang="ts">
  import ContextPanel from '$features/context/ContextPanel.svelte';
  import Explorer from '$features/explorer/Explorer.svelte';
  import LazyExtensions from '$features/extensions/LazyExtensions.svelte';
  import GitView from '$features/git/GitView.svelte';
  import { project } from '$features/project/project.svelte';
  import SearchView from '$features/search/SearchView.svelte';
  import SessionsView from '$features/sessions/SessionsView.svelte';
  import SettingsPanel from '$features/settings/SettingsPanel.svelte';
  import { t } from '$lib/i18n';
  import Boundary from '$lib/ui/Boundary.svelte';
  import Lazy from '$lib/ui/Lazy.svelte';
  import SideView from '$lib/ui/SideView.svelte';
  import { layout } from './layout.svelte';

  const view = $derived(layout.now.sideView);
</script>

<aside data-part id="side-bar" aria-label={t('Side bar')} class="bg-chrome relative h-full">
  {#if project.isOpen}
    <!-- The explorer stays in place behind the others, and so keeps its scroll position. -->
    <div inert={view !== 'explorer'} class={['absolute inset-0', view !== 'explorer' && 'invisible']}>
      <Boundary><Explorer /></Boundary>
    </div>
  {/if}
  {#if view === 'settings'}
    <Boundary><SettingsPanel hasProject={project.isOpen} /></Boundary>
  {:else if view === 'search' && project.isOpen && layout.now.sideOpen}
    <Boundary><SearchView /></Boundary>
  {:else if view === 'git' && project.isOpen && layout.now.sideOpen}
    <Boundary><GitView /></Boundary>
  {:else if view === 'sessions' && project.isOpen && layout.now.sideOpen}
    <Boundary><SessionsView /></Boundary>
  {:else if view === 'tasks' && project.isOpen && layout.now.sideOpen}
    <Boundary><Lazy load={() => import('$features/tasks/TasksView.svelte')} given={{}} /></Boundary>
  {:else if view === 'extensions' && project.isOpen && layout.now.sideOpen}
    <Boundary><LazyExtensions /></Boundary>
  {:else if view === 'context' && project.isOpen && layout.now.sideOpen}
    <SideView title={t('Agent Context')}><Boundary><ContextPanel /></Boundary></SideView>
  {/if}
</aside>
