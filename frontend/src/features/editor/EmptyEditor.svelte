<script lang="ts">
  import { commands } from '$lib/commands.svelte';
  import { t } from '$lib/i18n';
  import Keys from '$lib/ui/Keys.svelte';
  import Logo from '$lib/ui/Logo.svelte';

  const suggestions = {
    'agent.focus': t('Ask the agent'),
    'view.context': t('See what the model sees'),
    'view.explorer': t('Browse the files'),
    'view.settings': t('Change settings'),
    'project.open': t('Open another folder'),
  };
</script>

<div class="flex h-full flex-col items-center justify-center gap-6 p-4 select-none">
  <div class="opacity-25 grayscale"><Logo size={64} /></div>
  <ul class="w-full max-w-72">
    {#each Object.entries(suggestions) as [command, label] (command)}
      <li>
        <button
          type="button"
          class="text-muted hover:bg-hover hover:text-ink flex h-8 w-full items-center justify-between gap-4 rounded-md px-2"
          onclick={() => commands.run(command)}
        >
          <span class="truncate">{label}</span>
          <Keys {command} />
        </button>
      </li>
    {/each}
  </ul>
</div>
