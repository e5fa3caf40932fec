<script lang="ts">
  import ClipboardList from '@lucide/svelte/icons/clipboard-list';
  import Pause from '@lucide/svelte/icons/pause';
  import Play from '@lucide/svelte/icons/play';
  import { session } from '$features/session/session.svelte';
  import { openTask } from '$features/tasks/open';
  import { commands } from '$lib/commands.svelte';
  import { t } from '$lib/i18n';
  import Button from '$lib/ui/Button.svelte';
  import { modes } from './modes.svelte';

  const { mode, task, title, progress } = $derived(modes);
</script>

{#if task}
  <section
    aria-label={t('Active task')}
    class="bg-chrome flex h-8 shrink-0 items-center gap-2 border-b pr-2 pl-4 text-sm"
  >
    <ClipboardList size={14} class="text-muted shrink-0" />
    <button
      type="button"
      class="mr-auto h-6 truncate rounded-sm font-medium normal-nums underline-offset-2 hover:underline"
      title={t('Open the plan')}
      onclick={() => openTask(task)}
    >
      {title}
    </button>
    {#if progress}<span class="text-muted shrink-0 text-xs">{t('{done} of {total}', progress)}</span>{/if}
    {#if modes.executing && !session.elsewhere}
      <Button
        class="h-6! px-2!"
        title={t('Pauses once this step is committed')}
        disabled={modes.pausing}
        onclick={() => commands.run('mode.pause')}
      >
        <Pause size={12} />{modes.pausing ? t('Pausing…') : t('verb|Pause')}
      </Button>
    {:else if mode === 'execute' && !session.feed?.active}
      <Button variant="primary" class="h-6! px-2!" onclick={() => commands.run('mode.start')}>
        <Play size={12} />{modes.begun ? t('task|Resume') : t('task|Start')}
      </Button>
    {/if}
  </section>
{/if}
