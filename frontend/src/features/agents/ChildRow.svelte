<script lang="ts">
  import Bot from '@lucide/svelte/icons/bot';
  import CircleStop from '@lucide/svelte/icons/circle-stop';
  import FolderGit2 from '@lucide/svelte/icons/folder-git-2';
  import Hourglass from '@lucide/svelte/icons/hourglass';
  import Layers from '@lucide/svelte/icons/layers';
  import Maximize2 from '@lucide/svelte/icons/maximize-2';
  import type { ChildRun } from '$features/session/children';
  import { feedHere } from '$features/session/here';
  import { session } from '$features/session/session.svelte';
  import Line from '$features/timeline/Line.svelte';
  import { view } from '$features/timeline/view.svelte';
  import { t } from '$lib/i18n';
  import { said } from '$lib/i18n/said';
  import IconButton from '$lib/ui/IconButton.svelte';
  import ChildStatus from './ChildStatus.svelte';
  import NestedTimeline from './NestedTimeline.svelte';
  import { inspectChild } from './open';
  import { figuresOf, progressOf } from './progress';

  const { run }: { run: ChildRun } = $props();

  const parent = feedHere();
  const child = $derived(parent.family.get(run.child));
  const open = $derived(view.isOpen(run.key));
  const progress = $derived(progressOf(parent, run));
  const state = $derived(progress.state);
  const live = $derived(progress.live);
  const title = $derived(said(run.title));
  const label = $derived(t('{agent}: {title}', { agent: run.agent, title }));

  /** Rows that came after the unfolding would count as news, and the timeline would follow them. */
  async function toggle(next: boolean): Promise<void> {
    if (next && !child?.loaded) await parent.child(run.child).catchUp();
    view.setOpen(run.key, next);
  }

  $effect(() => {
    if (open && !child) parent.child(run.child);
  });
</script>

<div role="group" aria-label={label} class="py-0.5">
  <div class="group/child">
    <Line
      icon={state === 'waiting' ? Hourglass : Bot}
      {label}
      {open}
      busy={state === 'working'}
      ontoggle={toggle}
    >
      {#snippet words()}
        <span class="text-ink truncate normal-nums">
          <span class="font-medium">{run.agent}</span>
          {title}
        </span>
      {/snippet}
      {figuresOf(parent, run, live)}
    </Line>
    <div class="-mt-0.5 flex h-6 items-center gap-1.5 pl-5.5">
      <ChildStatus {progress} />
      <!-- The buttons lie over the model's name, so that a narrow panel keeps room for the action. -->
      <span class="text-muted relative flex h-6 max-w-2/5 min-w-12 items-center justify-end gap-1 text-xs">
        {#if run.worktree}
          <FolderGit2 size={12} class="shrink-0" role="img" aria-label={t('In a worktree')} />
        {/if}
        <span class="truncate normal-nums">{run.model ?? child?.transcript.model}</span>
        <span
          class="bg-surface absolute inset-x-0 inset-y-0.5 flex items-center justify-end opacity-0 group-hover/child:opacity-100 has-focus-visible:opacity-100"
        >
          <IconButton
            icon={Layers}
            label={t('Inspect its context')}
            onclick={() => inspectChild(parent.child(run.child))}
          />
          <IconButton
            icon={Maximize2}
            label={t('Open full-size')}
            onclick={() => session.view(parent.child(run.child))}
          />
        </span>
      </span>
      {#if live && !parent.elsewhere}
        <IconButton
          icon={CircleStop}
          label={t('Stop this sub-agent')}
          class="-mx-1"
          onclick={() => session.stop(run.child)}
        />
      {/if}
    </div>
  </div>
  {#if open && child}{#key child}<NestedTimeline feed={child} {run} {live} />{/key}{/if}
</div>
