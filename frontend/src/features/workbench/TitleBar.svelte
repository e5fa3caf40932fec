<script lang="ts">
  import PanelLeft from '@lucide/svelte/icons/panel-left';
  import PanelRight from '@lucide/svelte/icons/panel-right';
  import { project } from '$features/project/project.svelte';
  import { commands } from '$lib/commands.svelte';
  import { t } from '$lib/i18n';
  import IconButton from '$lib/ui/IconButton.svelte';
  import Logo from '$lib/ui/Logo.svelte';
  import MenuBar from './MenuBar.svelte';

  const toggles = [
    { id: 'view.toggleSideBar', icon: PanelLeft, label: t('Toggle the side bar') },
    { id: 'view.toggleAgent', icon: PanelRight, label: t('Toggle the agent panel') },
  ];
</script>

<header
  class="bg-chrome grid h-9 shrink-0 grid-cols-[1fr_auto_1fr] items-center gap-4 border-b pr-2 normal-nums select-none"
>
  <div class="flex items-center">
    <div class="grid w-11 shrink-0 place-items-center"><Logo size={18} /></div>
    <MenuBar />
  </div>
  <div class="flex min-w-0 items-center gap-2 text-sm">
    <span class="text-muted truncate" title={project.info.dir}>{project.title}</span>
    {#if project.info.demoPrompt}
      <span
        class="border-warning/40 text-warning shrink-0 rounded-full border px-2 text-xs font-medium"
        title={t('The replies come from a script, not a model. The tools and the files are real.')}
      >
        {t('Scripted demo')}
      </span>
    {/if}
  </div>
  <div class="flex justify-end gap-1">
    {#if project.isOpen}
      {#each toggles as { id, icon, label } (id)}
        <IconButton
          {icon}
          {label}
          aria-pressed={commands.find(id)?.checked?.()}
          onclick={() => commands.run(id)}
        />
      {/each}
    {/if}
  </div>
</header>
