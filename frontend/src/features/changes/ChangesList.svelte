<script lang="ts">
  import Check from '@lucide/svelte/icons/check';
  import ChevronRight from '@lucide/svelte/icons/chevron-right';
  import FileDiff from '@lucide/svelte/icons/file-diff';
  import { t } from '$lib/i18n';
  import { baseName, parentOf, root } from '$lib/paths';
  import { recall, remember } from '$lib/remembered';
  import Button from '$lib/ui/Button.svelte';
  import Note from '$lib/ui/Note.svelte';
  import { changes } from './changes.svelte';
  import { openReview } from './commands';
  import KindMark from './KindMark.svelte';
  import LineCounts from './LineCounts.svelte';
  import UncertainMark from './UncertainMark.svelte';

  const openKey = 'changes.open';
  let open = $state(recall(openKey, false));

  const mostListed = 100;
  const unlisted = $derived(changes.all.length - mostListed);

  function toggle(): void {
    open = !open;
    remember(openKey, open, 'app');
  }
</script>

{#if changes.failure}
  <Note tone="danger">{t('The changed files can’t be listed. {problem}', { problem: changes.failure })}</Note>
{/if}
{#if changes.all.length > 0}
  <!-- The list opens upwards, so its header stays under the pointer. -->
  <section
    class="bg-chrome flex flex-col-reverse overflow-hidden rounded-lg border"
    aria-label={t('Changes')}
  >
    <div class="flex">
      <button
        type="button"
        class="hover:bg-hover flex h-7 min-w-0 flex-1 items-center gap-1.5 rounded-md pr-2 pl-2 text-sm"
        aria-expanded={open}
        onclick={toggle}
      >
        <ChevronRight size={14} class={['text-muted', open && '-rotate-90']} />
        <span class="flex-1 truncate text-left font-medium">
          {t('{n, plural, one {# file} other {# files}} changed', { n: changes.all.length })}
        </span>
        <LineCounts added={changes.added} removed={changes.removed} />
      </button>
      <Button
        variant="quiet"
        class={changes.unreviewed > 0 ? 'text-accent!' : ''}
        onclick={() => openReview()}
      >
        {changes.unreviewed > 0 ? t('Review') : t('All kept')}
      </Button>
    </div>
    {#if open}
      <div class="border-b py-1">
        <ul class="max-h-[22vh] overflow-y-auto">
          {#each changes.all.slice(0, mostListed) as change (change.path)}
            {const folder = $derived(parentOf(change.path))}
            <li>
              <button
                type="button"
                class="hover:bg-hover flex h-6 w-full items-center gap-1.5 pr-3 pl-2 text-left"
                title={t('Show the changes to {path}', { path: change.path })}
                onclick={() => openReview(change.path)}
              >
                {#if change.kept}<Check
                    size={14}
                    class="text-muted shrink-0"
                    role="img"
                    aria-label={t('Kept')}
                  />{:else}<FileDiff size={14} class="text-muted shrink-0" />{/if}
                <span
                  class={[
                    'truncate',
                    change.kind === 'deleted' && 'line-through',
                    change.kept && 'text-muted',
                  ]}
                >
                  {baseName(change.path)}
                </span>
                <span class="text-muted min-w-0 flex-1 truncate text-sm">
                  {folder === root ? '' : folder}
                </span>
                <KindMark kind={change.kind} />
                {#if change.uncertain}<UncertainMark />{/if}
                <LineCounts added={change.added} removed={change.removed} />
              </button>
            </li>
          {/each}
        </ul>
        {#if unlisted > 0}<p class="text-muted pt-0.5 pr-3 pl-7 text-xs">
            {t('The review has {n, plural, one {# more file} other {# more files}}.', { n: unlisted })}
          </p>{/if}
      </div>
    {/if}
  </section>
{/if}
