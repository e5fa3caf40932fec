<script lang="ts">
  import FolderGit2 from '@lucide/svelte/icons/folder-git-2';
  import X from '@lucide/svelte/icons/x';
  import type { Snippet } from 'svelte';
  import { session } from '$features/session/session.svelte';
  import { titleOf } from '$features/sessions/rows';
  import { Attempt } from '$lib/attempt.svelte';
  import { t } from '$lib/i18n';
  import Button from '$lib/ui/Button.svelte';
  import IconButton from '$lib/ui/IconButton.svelte';
  import Note from '$lib/ui/Note.svelte';
  import Spinner from '$lib/ui/Spinner.svelte';
  import { discard, goOnInProject, merge } from './actions';
  import SetUpOutput from './SetUpOutput.svelte';
  import { workplace } from './workplace.svelte';

  const { starting } = workplace;
  const acting = new Attempt();
  let declined = $state<string[]>([]);

  const { now, worktree } = $derived(workplace);
  const mine = $derived(workplace.startedFor === session.id);
  const writer = $derived(
    session.feed?.active || declined.includes(session.id) ? undefined : now?.writers[0],
  );
  const locked = $derived(acting.busy || Boolean(session.feed?.active));

  $effect(() => {
    void session.id;
    acting.reset();
  });
</script>

{#snippet bar(text: string, actions: Snippet, hint?: string)}
  <section
    aria-label={t('Worktree')}
    class="bg-chrome flex flex-wrap items-center justify-end rounded-lg border pl-2 text-sm"
  >
    <p class="text-muted flex min-w-0 flex-[1_1_auto] gap-1.5 py-1 pr-2" title={hint}>
      <span class="mt-0.5 shrink-0">
        {#if (mine && starting.busy) || acting.busy}<Spinner />{:else}<FolderGit2 size={14} />{/if}
      </span>
      <span class="line-clamp-2 min-w-0 wrap-anywhere" role="status">{text}</span>
    </p>
    <div class="flex items-center">{@render actions()}</div>
  </section>
{/snippet}

{#snippet preparing()}<Button variant="quiet" onclick={() => workplace.cancel()}>
    {t('Cancel')}
  </Button>{/snippet}

{#snippet working()}
  <Button variant="quiet" disabled={locked} onclick={() => acting.run(() => discard(worktree))}>
    {t('Discard')}
  </Button>
  <Button
    variant="quiet"
    class="text-accent!"
    disabled={locked || !session.info}
    title={t('Merge its changes into your folder, and go on there.')}
    onclick={() => acting.run(() => merge(worktree))}
  >
    {t('Merge back')}
  </Button>
{/snippet}

{#snippet gone()}
  <Button variant="quiet" disabled={locked} onclick={() => workplace.start()}>{t('New worktree')}</Button>
  <Button variant="quiet" class="text-accent!" disabled={locked} onclick={() => acting.run(goOnInProject)}>
    {t('Go on in the project')}
  </Button>
{/snippet}

{#snippet offer()}
  <Button
    variant="quiet"
    class="text-accent!"
    title={t('Work in a copy of the project, and merge it back later.')}
    onclick={() => workplace.start()}
  >
    {t('Use a worktree')}
  </Button>
  <IconButton icon={X} label={t('Stay in this folder')} onclick={() => declined.push(session.id)} />
{/snippet}

{#snippet left()}
  <Button variant="quiet" class="text-accent!" onclick={() => (workplace.listing = true)}>{t('Show')}</Button>
{/snippet}

{#if mine && starting.problem}
  <div class="flex items-start gap-1">
    <div class="max-h-[30vh] min-w-0 flex-1 overflow-y-auto pt-1 whitespace-pre-wrap">
      <Note tone="danger">{starting.problem}</Note>
    </div>
    <IconButton icon={X} label={t('Dismiss')} onclick={() => starting.reset()} />
  </div>
{/if}
{#if acting.problem}<Note tone="danger">{acting.problem}</Note>{/if}
{#if mine && starting.busy}
  <SetUpOutput sessionId={session.id} />
  {@render bar(t('Preparing a worktree…'), preparing)}
{:else if now?.gone}
  {@render bar(t('This session’s worktree has been removed.'), gone)}
{:else if worktree}
  {@render bar(t('Working in a worktree'), working, now?.folder)}
{:else if now?.left && !session.feed?.active}
  {@render bar(
    t('{n, plural, one {# worktree has} other {# worktrees have}} unmerged work.', { n: now.left }),
    left,
  )}
{:else if writer}
  {@render bar(t('“{title}” is working in this folder too.', { title: titleOf(writer) }), offer)}
{/if}
