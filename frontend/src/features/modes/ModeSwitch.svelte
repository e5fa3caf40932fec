<script lang="ts">
  import { session } from '$features/session/session.svelte';
  import { commands, keysOf } from '$lib/commands.svelte';
  import { t } from '$lib/i18n';
  import { modeLooks } from './looks';
  import { modeOrder, modes } from './modes.svelte';

  const keys = $derived(keysOf(commands.find('mode.next')));
</script>

<!-- @component In a narrow container, only the chosen mode shows its name. -->
<div role="group" aria-label={t('Mode')} class="bg-hover mx-0.5 flex shrink-0 rounded-md select-none">
  {#each modeOrder as mode (mode)}
    {const { icon: Icon, name, about } = modeLooks[mode]}
    {const chosen = $derived(modes.mode === mode)}
    <button
      type="button"
      class={[
        'flex h-6 min-w-6 items-center justify-center gap-1 rounded-md border px-1 text-sm font-medium disabled:opacity-50 @[25rem]:px-1.5',
        chosen ? 'bg-raised border-line-strong' : 'text-muted enabled:hover:text-ink border-transparent',
        chosen && mode !== 'work' && 'text-accent',
      ]}
      aria-pressed={chosen}
      title="{name}: {about}{keys && ` (${keys})`}"
      disabled={session.elsewhere}
      onclick={() => modes.choose(mode)}
    >
      <Icon size={13} class="@[25rem]:hidden" />
      <span class={[!chosen && '@max-[25rem]:sr-only']}>{name}</span>
    </button>
  {/each}
</div>
