<script lang="ts">
  import ChevronDown from '@lucide/svelte/icons/chevron-down';
  import Lock from '@lucide/svelte/icons/lock';
  import { sandbox } from '$features/permission/sandbox.svelte';
  import { showSettings } from '$features/settings/form.svelte';
  import { settings } from '$features/settings/settings.svelte';
  import { commands } from '$lib/commands.svelte';
  import { t } from '$lib/i18n';
  import Menu, { type MenuItem } from '$lib/ui/Menu.svelte';

  const key = 'permission.mode';
  const modes = $derived([
    { value: 'read-only', label: t('Read only'), detail: t('Reads and searches, and changes nothing') },
    { value: 'ask', label: t('Ask first'), detail: t('Asks before edits and commands') },
    { value: 'edits', label: t('Allow edits'), detail: t('Edits the project freely, asks before commands') },
    { value: 'auto', label: t('Auto'), detail: t('Works on its own, {how}', { how: sandbox.inAuto.how }) },
  ]);

  const current = $derived(modes.find(({ value }) => value === settings.value(key)));
  const { words } = $derived(sandbox);
  const items: MenuItem[] = $derived([
    ...modes.map(({ value, label, detail }) => ({
      label,
      detail,
      checked: value === current?.value,
      run: () => settings.set('session', key, value),
    })),
    {
      label: t('Permission rules…'),
      detail: t('What is always allowed, asked or denied'),
      apart: true,
      run: () => commands.run('permission.rules'),
    },
    ...(words
      ? [{ ...words, warning: words.standing === 'missing', run: () => showSettings('sandbox') }]
      : []),
  ]);
</script>

{#if current && settings.layerOf(key) === 'environment'}
  <span
    class="text-muted flex h-6 min-w-0 items-center gap-1 px-1.5 text-sm"
    title={t(
      '{detail}. A flag or an environment variable fixes the mode; start Transom without it to choose here.',
      { detail: current.detail },
    )}
  >
    <Lock size={12} class="shrink-0" /><span class="truncate">
      {t('{mode} (set at launch)', { mode: current.label })}
    </span>
  </span>
{:else if current}
  <Menu label={t('Permission mode')} {items}>
    {#snippet trigger()}
      <span class="whitespace-nowrap">{current.label}</span>
      <ChevronDown size={12} class="shrink-0" />
    {/snippet}
  </Menu>
{/if}
