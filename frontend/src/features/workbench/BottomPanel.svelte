<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import { Tabs } from 'bits-ui';
  import { problems } from '$features/language/problems.svelte';
  import ProblemsView from '$features/language/ProblemsView.svelte';
  import ReferencesView from '$features/language/ReferencesView.svelte';
  import TerminalTabs from '$features/terminal/TerminalTabs.svelte';
  import TerminalView from '$features/terminal/TerminalView.svelte';
  import { commands } from '$lib/commands.svelte';
  import { formatInteger } from '$lib/format';
  import { t } from '$lib/i18n';
  import Boundary from '$lib/ui/Boundary.svelte';
  import IconButton from '$lib/ui/IconButton.svelte';
  import { layout, type BottomViewId } from './layout.svelte';

  const views = [
    { id: 'terminal', title: t('Terminal'), component: TerminalView },
    { id: 'problems', title: t('Problems'), component: ProblemsView },
    { id: 'references', title: t('References'), component: ReferencesView },
  ] as const;
</script>

<section data-part aria-label={t('Bottom panel')} class="h-full">
  <Tabs.Root
    class="flex h-full flex-col"
    value={layout.now.bottomView}
    onValueChange={(id) => layout.change({ bottomView: id as BottomViewId })}
  >
    <div class="@container flex shrink-0 flex-wrap items-center gap-x-2 pr-1 pl-3 select-none">
      <Tabs.List
        class="flex h-8 gap-3 @max-md:min-w-0 @max-md:flex-1 @max-md:overflow-hidden mr-auto"
        aria-label={t('Bottom panel')}
      >
        {#each views as { id, title } (id)}
          <Tabs.Trigger
            value={id}
            class="section-title hover:text-ink data-[state=active]:border-accent data-[state=active]:text-ink flex items-center gap-1 border-b border-transparent"
          >
            {title}
            {#if id === 'problems' && problems.all.length > 0}
              <span class="bg-selected rounded-full px-1.5">{formatInteger(problems.all.length)}</span>
            {/if}
          </Tabs.Trigger>
        {/each}
      </Tabs.List>
      {#if layout.shows('terminal')}
        <div class="flex min-w-0 flex-1 items-center justify-end @max-md:order-1 @max-md:basis-full">
          <TerminalTabs />
        </div>
      {/if}
      <IconButton
        icon={X}
        label={t('Hide the bottom panel')}
        onclick={() => commands.run('view.toggleBottom')}
      />
    </div>
    <div id="bottom-view" class="min-h-0 flex-1">
      {#each views as view (view.id)}
        <Tabs.Content value={view.id} class="h-full" tabindex={-1}>
          {#if layout.shows(view.id)}<Boundary><view.component /></Boundary>{/if}
        </Tabs.Content>
      {/each}
    </div>
  </Tabs.Root>
</section>
