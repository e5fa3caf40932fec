<script lang="ts">
  import { onMount } from 'svelte';
  import FollowAgent from '$features/composer/FollowAgent.svelte';
  import Contests from '$features/contest/Contests.svelte';
  import ModelDialog from '$features/model/ModelDialog.svelte';
  import { picker } from '$features/model/picker.svelte';
  import Navigation from '$features/navigate/Navigation.svelte';
  import OpenFolderDialog from '$features/project/OpenFolderDialog.svelte';
  import { project } from '$features/project/project.svelte';
  import { rewind } from '$features/rewind/rewind.svelte';
  import RewindDialog from '$features/rewind/RewindDialog.svelte';
  import Sessions from '$features/sessions/Sessions.svelte';
  import { setup } from '$features/setup/setup.svelte';
  import SetupDialog from '$features/setup/SetupDialog.svelte';
  import ShortcutsDialog from '$features/shortcuts/ShortcutsDialog.svelte';
  import Worktrees from '$features/worktree/Worktrees.svelte';
  import { backend, isDesktop } from '$lib/backend';
  import { commands } from '$lib/commands.svelte';
  import { flushRemembered } from '$lib/remembered';
  import ConfirmationDialog from '$lib/ui/ConfirmationDialog.svelte';
  import Toasts from '$lib/ui/Toasts.svelte';
  import ActivityBar from './ActivityBar.svelte';
  import { dialogs } from './dialogs.svelte';
  import { hasWorkInProgress } from './leaving';
  import { lifecycle } from './lifecycle.svelte';
  import Panels from './Panels.svelte';
  import StatusBar from './StatusBar.svelte';
  import TitleBar from './TitleBar.svelte';

  const closeDialog = () => (dialogs.open = undefined);

  function reportFocus(): void {
    // It only decides on notifications, so a failure is not worth a notice at each change of window.
    backend.window.SetFocused(document.hasFocus()).catch(() => undefined);
  }

  function onbeforeunload(event: BeforeUnloadEvent): void {
    void flushRemembered();
    // The desktop window asks through the "closing" push instead.
    if (!isDesktop && hasWorkInProgress()) event.preventDefault();
  }

  onMount(reportFocus);
</script>

<svelte:head><title>{project.title}</title></svelte:head>
<svelte:window onkeydown={commands.handleKey} onfocus={reportFocus} onblur={reportFocus} {onbeforeunload} />

<!-- Isolated, so that nothing in it can be drawn over a menu or a dialog. -->
<div class="isolate flex h-screen flex-col">
  <TitleBar />
  {#key lifecycle.visit}
    <div class="flex min-h-0 flex-1">
      <ActivityBar />
      <Panels />
    </div>
    <StatusBar />
    <Navigation />
    {#if project.isOpen}<Sessions /><Worktrees /><FollowAgent /><Contests />{/if}
  {/key}
</div>

{#if dialogs.open === 'folder'}
  <OpenFolderDialog open={lifecycle.open} onclose={closeDialog} />
{:else if dialogs.open === 'shortcuts'}
  <ShortcutsDialog onclose={closeDialog} />
{/if}
{#if picker.purpose}<ModelDialog {...picker.purpose} />{/if}
{#if setup.isOpen}<SetupDialog />{/if}
{#each rewind.target ? [rewind.target] : [] as target (target)}<RewindDialog {target} />{/each}
<ConfirmationDialog />
<Toasts />
