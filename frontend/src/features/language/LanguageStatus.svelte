<script lang="ts">
  import Braces from '@lucide/svelte/icons/braces';
  import CircleX from '@lucide/svelte/icons/circle-x';
  import Ellipsis from '@lucide/svelte/icons/ellipsis';
  import ShieldAlert from '@lucide/svelte/icons/shield-alert';
  import TriangleAlert from '@lucide/svelte/icons/triangle-alert';
  import Unplug from '@lucide/svelte/icons/unplug';
  import { DropdownMenu } from 'bits-ui';
  import { onMount } from 'svelte';
  import { commands } from '$lib/commands.svelte';
  import { formatInteger } from '$lib/format';
  import { t } from '$lib/i18n';
  import { renaming } from './actions.svelte';
  import { formatSavedFiles } from './format.svelte';
  import { problems } from './problems.svelte';
  import { references } from './references.svelte';
  import RenameDialog from './RenameDialog.svelte';
  import { servers } from './servers.svelte';
  import { activePath } from './source.svelte';
  import { keepServersInStep } from './sync.svelte';
  import { stateOf } from './words';

  const icons = {
    running: Braces,
    starting: Ellipsis,
    restarting: Ellipsis,
    untrusted: ShieldAlert,
    missing: Unplug,
    failed: Unplug,
  };
  const button = 'hover:bg-hover hover:text-ink -mx-2 flex h-full items-center gap-1 px-2';

  const server = $derived(servers.of(activePath() ?? ''));
  const { errors, warnings } = $derived(problems);
  const counts = $derived(
    t(
      'Problems: {errors, plural, one {# error} other {# errors}}, {warnings, plural, one {# warning} other {# warnings}}',
      { errors, warnings },
    ),
  );
  const remedy = $derived(commands.find(server?.state === 'untrusted' ? 'trust.review' : 'language.restart'));

  let chosen = '';

  // The command runs once the menu has gone, which would take the focus back.
  function afterClose(): void {
    if (chosen) void commands.run(chosen);
    chosen = '';
  }

  onMount(() => servers.watch());
  onMount(() => () => references.clear());
  keepServersInStep();
  formatSavedFiles();
</script>

<!-- @component The status bar's problems and server. It is there for the whole visit to a project, and so keeps both fresh. -->
{#if servers.all.some(({ state }) => state === 'running')}
  <button
    type="button"
    class={[button, 'shrink-0']}
    title={counts}
    onclick={() => commands.run('language.problems')}
  >
    <span class="sr-only">{counts}</span>
    <span class="flex items-center gap-1" aria-hidden="true">
      <CircleX size={12} class={[errors > 0 && 'text-danger']} />{formatInteger(errors)}
      <TriangleAlert size={12} class={['ml-1', warnings > 0 && 'text-warning']} />{formatInteger(warnings)}
    </span>
  </button>
{/if}
{#if server}
  {const Icon = $derived(server.state === 'running' && server.detail ? Ellipsis : icons[server.state])}
  <DropdownMenu.Root>
    <DropdownMenu.Trigger
      class={[button, 'min-w-7', server.state === 'failed' && 'text-danger']}
      title={stateOf(server)}
      aria-label={stateOf(server)}
    >
      <Icon size={12} class="shrink-0" /><span class="max-w-24 truncate">{server.name}</span>
    </DropdownMenu.Trigger>
    <DropdownMenu.Portal>
      <DropdownMenu.Content
        class="menu max-w-80"
        aria-label={t('Language servers')}
        side="top"
        align="start"
        sideOffset={4}
        collisionPadding={8}
        onCloseAutoFocus={afterClose}
      >
        {#each servers.all as each, index (index)}
          <p class="text-muted px-2 py-1 text-sm wrap-anywhere">{stateOf(each)}</p>
        {/each}
        <DropdownMenu.Separator class="bg-line -mx-1 my-1 h-px" />
        <DropdownMenu.Item class="menu-item" onSelect={() => (chosen = remedy?.id ?? '')}>
          {remedy?.title}
        </DropdownMenu.Item>
      </DropdownMenu.Content>
    </DropdownMenu.Portal>
  </DropdownMenu.Root>
{/if}
{#each renaming.subject ? [renaming.subject] : [] as subject (subject)}
  <RenameDialog {subject} onclose={() => (renaming.subject = undefined)} />
{/each}
