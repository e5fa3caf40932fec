<script lang="ts">
  import type { LucideIcon } from '@lucide/svelte';
  import CircleAlert from '@lucide/svelte/icons/circle-alert';
  import Eye from '@lucide/svelte/icons/eye';
  import FlaskConical from '@lucide/svelte/icons/flask-conical';
  import ChangesList from '$features/changes/ChangesList.svelte';
  import Composer from '$features/composer/Composer.svelte';
  import { isComposing } from '$features/composer/keys';
  import PendingMessages from '$features/composer/PendingMessages.svelte';
  import { project } from '$features/project/project.svelte';
  import { session } from '$features/session/session.svelte';
  import { trust } from '$features/trust/trust.svelte';
  import TrustCard from '$features/trust/TrustCard.svelte';
  import { t } from '$lib/i18n';
  import SessionHeader from './SessionHeader.svelte';
  import Timeline from './Timeline.svelte';
  import Welcome from './Welcome.svelte';

  const { entries } = $derived(session.transcript);

  function stopOnEscape(event: KeyboardEvent): void {
    if (event.key === 'Escape' && !event.defaultPrevented && !isComposing(event) && session.running)
      void session.stop();
  }
</script>

{#snippet banner(Icon: LucideIcon, text: string)}
  <p class="bg-chrome text-muted flex shrink-0 gap-2 border-b px-4 py-1.5 text-sm wrap-anywhere">
    <Icon size={14} class="mt-0.5 shrink-0" />{text}
  </p>
{/snippet}

<!-- svelte-ignore a11y_no_static_element_interactions (it hears Escape from the controls inside) -->
<div class="bg-surface flex h-full min-w-0 flex-col" onkeydown={stopOnEscape}>
  <SessionHeader />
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
  {#if session.feed?.failure && entries.length > 0}
    {@render banner(CircleAlert, t('This may be out of date. {problem}', { problem: session.feed.failure }))}
  {/if}
  <div class="min-h-0 flex-1">
    {#if session.feed && entries.length > 0}
      {#key session.feed}<Timeline feed={session.feed} />{/key}
    {:else}
      <Welcome />
    {/if}
  </div>
  {#if session.id}
    <div class="mx-auto flex w-full max-w-3xl shrink-0 flex-col gap-1.5 px-4 pb-3">
      <ChangesList />
      <PendingMessages />
      <Composer />
    </div>
  {/if}
</div>
