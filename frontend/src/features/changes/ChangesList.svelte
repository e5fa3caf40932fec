<script lang="ts">
  import ChevronRight from '@lucide/svelte/icons/chevron-right';
  import FileDiff from '@lucide/svelte/icons/file-diff';
  import { count } from '$lib/format';
  import { baseName, parentOf, root } from '$lib/paths';
  import { recall, remember } from '$lib/remembered';
  import Note from '$lib/ui/Note.svelte';
  import { changes } from './changes.svelte';
  import LineCounts from './LineCounts.svelte';
  import { openComparison } from './review';

  const openKey = 'changes.open';
  let open = $state(recall(openKey, false));

  const total = (side: 'added' | 'removed'): number =>
    changes.all.reduce((sum, change) => sum + change[side], 0);

  function toggle(): void {
    open = !open;
    remember(openKey, open, 'app');
  }
</script>

{#if changes.failure}
  <Note tone="danger">The changed files can’t be listed. {changes.failure}</Note>
{/if}
{#if changes.all.length > 0}
  <!-- The list opens upwards, so its header stays under the pointer. -->
  <section class="bg-chrome flex flex-col-reverse overflow-hidden rounded-lg border" aria-label="Changes">
    <button
      type="button"
      class="hover:bg-hover flex h-7 items-center gap-1.5 rounded-md pr-3 pl-2 text-sm"
      aria-expanded={open}
      onclick={toggle}
    >
      <ChevronRight size={14} class={['text-muted', open && '-rotate-90']} />
      <span class="flex-1 text-left font-medium">{count(changes.all.length, 'file')} changed</span>
      <LineCounts added={total('added')} removed={total('removed')} />
    </button>
    {#if open}
      <div class="border-b py-1">
        <ul class="max-h-[22vh] overflow-y-auto">
          {#each changes.all as change (change.path)}
            {const folder = $derived(parentOf(change.path))}
            <li>
              <button
                type="button"
                class="hover:bg-hover flex h-6 w-full items-center gap-1.5 pr-3 pl-2 text-left"
                title="Show the changes to {change.path}"
                onclick={() => openComparison(change.path)}
              >
                <FileDiff size={14} class="text-muted shrink-0" />
                <span class={['truncate', change.deleted && 'line-through']}>{baseName(change.path)}</span>
                <span class="text-muted min-w-0 flex-1 truncate text-sm">
                  {folder === root ? '' : folder}
                </span>
                {#if change.deleted || change.created}<span class="text-muted text-xs">
                    {change.deleted ? 'deleted' : 'new'}
                  </span>{/if}
                <LineCounts added={change.added} removed={change.removed} />
              </button>
            </li>
          {/each}
        </ul>
        <p class="text-muted pt-0.5 pr-3 pl-7 text-xs">
          Other files that shell commands changed aren’t listed.
        </p>
      </div>
    {/if}
  </section>
{/if}
