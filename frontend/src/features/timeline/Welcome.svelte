<script lang="ts">
  import CircleAlert from '@lucide/svelte/icons/circle-alert';
  import DraftingCompass from '@lucide/svelte/icons/drafting-compass';
  import FolderOpen from '@lucide/svelte/icons/folder-open';
  import MessageSquare from '@lucide/svelte/icons/message-square';
  import Plug from '@lucide/svelte/icons/plug';
  import { modes } from '$features/modes/modes.svelte';
  import { project } from '$features/project/project.svelte';
  import { session } from '$features/session/session.svelte';
  import { settings } from '$features/settings/settings.svelte';
  import { commands } from '$lib/commands.svelte';
  import { t } from '$lib/i18n';
  import Button from '$lib/ui/Button.svelte';
  import EmptyState from '$lib/ui/EmptyState.svelte';
  import Loading from '$lib/ui/Loading.svelte';

  const failure = $derived(session.failure || session.feed?.failure);
</script>

{#if !project.isOpen}
  <EmptyState
    icon={FolderOpen}
    title={t('No folder is open')}
    detail={t('The agent reads, edits and runs things in the folder that you open.')}
  >
    <Button onclick={() => commands.run('project.open')}>{t('Open Folder')}</Button>
  </EmptyState>
{:else if failure}
  <EmptyState icon={CircleAlert} title={t('The session can’t be opened')} detail={failure}>
    <Button onclick={() => (session.feed ? session.feed.catchUp() : session.restore())}>
      {t('Try again')}
    </Button>
  </EmptyState>
{:else if !session.feed?.loaded}
  <Loading label={t('Opening the session')} />
{:else if project.info.demoPrompt}
  <EmptyState
    icon={MessageSquare}
    title={t('Watch the agent work')}
    detail={t('Send the request below. Agent Context shows what the model is sent at each step.')}
  />
{:else if !settings.modelReady}
  <EmptyState
    icon={Plug}
    title={t('No model is connected')}
    detail={t(
      'Use a provider’s key or a model on this machine. Or watch a scripted demo first, which needs neither.',
    )}
  >
    <Button variant="primary" onclick={() => commands.run('setup.open')}>{t('Connect a model')}</Button>
    <Button onclick={() => commands.run('project.demo')}>{t('Try the demo')}</Button>
  </EmptyState>
{:else if modes.mode === 'plan'}
  <EmptyState
    icon={DraftingCompass}
    title={t('What shall we plan in {project}?', { project: project.info.name })}
    detail={t(
      'The agent explores and writes a plan. Once you approve it, each step is reviewed and committed.',
    )}
  />
{:else}
  <EmptyState
    icon={MessageSquare}
    title={t('What shall we do in {project}?', { project: project.info.name })}
    detail={t('Ask a question or describe a change. You see every read, edit and command as it happens.')}
  />
{/if}
