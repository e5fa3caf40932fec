<script lang="ts">
  import type { LucideIcon } from '@lucide/svelte';
  import Bot from '@lucide/svelte/icons/bot';
  import CircleAlert from '@lucide/svelte/icons/circle-alert';
  import Eye from '@lucide/svelte/icons/eye';
  import FlaskConical from '@lucide/svelte/icons/flask-conical';
  import AskCard from '$features/agents/AskCard.svelte';
  import ChildComposer from '$features/agents/ChildComposer.svelte';
  import ChildHeader from '$features/agents/ChildHeader.svelte';
  import { leaveChild } from '$features/agents/open';
  import ChangesList from '$features/changes/ChangesList.svelte';
  import Composer from '$features/composer/Composer.svelte';
  import { isComposing } from '$features/composer/keys';
  import PendingMessages from '$features/composer/PendingMessages.svelte';
  import TaskBar from '$features/modes/TaskBar.svelte';
  import { project } from '$features/project/project.svelte';
  import { session } from '$features/session/session.svelte';
  import TodoStrip from '$features/todos/TodoStrip.svelte';
  import { trust } from '$features/trust/trust.svelte';
  import TrustCard from '$features/trust/TrustCard.svelte';
  import WorktreeBar from '$features/worktree/WorktreeBar.svelte';
  import { t } from '$lib/i18n';
  import EmptyState from '$lib/ui/EmptyState.svelte';
  import SessionHeader from './SessionHeader.svelte';
  import Timeline from './Timeline.svelte';
  import Welcome from './Welcome.svelte';

  const { viewed, ask } = $derived(session);
  const entries = $derived(viewed?.transcript.entries ?? []);

  function onkeydown(event: KeyboardEvent): void {
    if (event.key !== 'Escape' || event.defaultPrevented || event.repeat || isComposing(event)) return;
    if (viewed?.parent) leaveChild(viewed);
    else if (session.running) void session.stop();
  }
</script>

{#snippet banner(Icon: LucideIcon, text: string)}
  <p class="bg-chrome text-muted flex shrink-0 gap-2 border-b px-4 py-1.5 text-sm wrap-anywhere">
    <Icon size={14} class="mt-0.5 shrink-0" />{text}
  </p>
{/snippet}

<!-- svelte-ignore a11y_no_static_element_interactions (it hears Escape from the controls inside) -->
<div class="bg-surface flex h-full min-w-0 flex-col" {onkeydown}>
  {#if viewed?.parent}
    <ChildHeader feed={viewed} parent={viewed.parent} />
  {:else}
    <SessionHeader />
    <TaskBar />
  {/if}
  {#if trust.asking && trust.now}<TrustCard now={trust.now} />{/if}
  {#if project.info.demoPrompt}
    {@render banner(
      FlaskConical,
      t('Demo: the replies are scripted, not a model’s. The tools are real, and work on a scratch project.'),
    )}
  {/if}
  {#if session.elsewhere}
    {@render banner(
      Eye,
      t('Another Transom process is running this session. You can follow it here, and write once it ends.'),
    )}
  {/if}
  {#if viewed?.failure && entries.length > 0}
    {@render banner(CircleAlert, t('This may be out of date. {problem}', { problem: viewed.failure }))}
  {/if}
  <div class="min-h-0 flex-1">
    {#if viewed && entries.length > 0}
      {#key viewed}<Timeline feed={viewed} />{/key}
    {:else if viewed?.parent}
      <EmptyState
        icon={Bot}
        title={viewed.loaded || viewed.failure ? t('Nothing to show') : t('Loading…')}
        detail={viewed.failure}
      />
    {:else}
      <Welcome />
    {/if}
  </div>
  {#if ask && ask.feed !== viewed}{#key ask}<AskCard {ask} />{/key}{/if}
  {#if viewed}
    <div class="mx-auto flex w-full max-w-3xl shrink-0 flex-col gap-1.5 px-4 pb-3">
      {#if !viewed.parent}<WorktreeBar />{/if}
      <TodoStrip feed={viewed} />
      {#if viewed.parent}
        <PendingMessages feed={viewed} />
        {#key viewed}<ChildComposer feed={viewed} />{/key}
      {:else}
        <ChangesList />
        <PendingMessages feed={viewed} />
        <Composer />
      {/if}
    </div>
  {/if}
</div>
