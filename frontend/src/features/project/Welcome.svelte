<script lang="ts">
  import FolderOpen from '@lucide/svelte/icons/folder-open';
  import Play from '@lucide/svelte/icons/play';
  import Plug from '@lucide/svelte/icons/plug';
  import { settings } from '$features/settings/settings.svelte';
  import { Attempt } from '$lib/attempt.svelte';
  import { commands } from '$lib/commands.svelte';
  import { t } from '$lib/i18n';
  import { said } from '$lib/i18n/said';
  import ChoiceCard from '$lib/ui/ChoiceCard.svelte';
  import Keys from '$lib/ui/Keys.svelte';
  import Logo from '$lib/ui/Logo.svelte';
  import Note from '$lib/ui/Note.svelte';
  import { project } from './project.svelte';
  import RecentList from './RecentList.svelte';

  const { open }: { open: (dir: string) => Promise<boolean> } = $props();

  const opening = new Attempt();
  const problem = $derived(opening.problem || said(project.info.problem));
</script>

<div class="flex h-full overflow-y-auto p-6 normal-nums">
  <div class="m-auto flex w-full max-w-110 flex-col gap-6">
    <header class="flex items-center gap-4">
      <Logo size={52} />
      <div>
        <h1 class="text-xl font-semibold tracking-tight">Transom</h1>
        <p class="text-muted">{t('A coding agent that shows you what the model sees.')}</p>
      </div>
    </header>
    {#if problem}<Note tone="danger">{problem}</Note>{/if}
    <div class="flex flex-col gap-2">
      <ChoiceCard
        icon={FolderOpen}
        label={t('Open a folder')}
        detail={t('Edit its files, and ask the agent for changes.')}
        suggested
        onclick={() => commands.run('project.open')}
      >
        <Keys command="project.open" />
      </ChoiceCard>
      <ChoiceCard
        icon={Plug}
        label={settings.modelReady ? t('Change the model') : t('Connect a model')}
        detail={settings.modelReady
          ? t('Using {model}', { model: settings.value('llm.model') ?? '' })
          : t('Use a provider, or a server on this computer.')}
        onclick={() => commands.run('setup.open')}
      />
      <ChoiceCard
        icon={Play}
        label={t('Try the scripted demo')}
        detail={t('A script drives the real tools on a sample project.')}
        onclick={() => commands.run('project.demo')}
      />
    </div>
    <RecentList onpick={(dir) => opening.run(() => open(dir))} />
  </div>
</div>
