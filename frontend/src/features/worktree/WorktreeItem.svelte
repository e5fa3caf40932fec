<script lang="ts">
  import { untrack } from 'svelte';
  import { session } from '$features/session/session.svelte';
  import { open as openSession } from '$features/sessions/actions';
  import { formatWhen } from '$features/sessions/rows';
  import type { WorktreeInfo } from '$lib/backend';
  import { t } from '$lib/i18n';
  import Button from '$lib/ui/Button.svelte';
  import Disclosure from '$lib/ui/Disclosure.svelte';
  import { Unmerged } from './unmerged.svelte';
  import UnmergedFiles from './UnmergedFiles.svelte';
  import { purposeOf } from './words';

  const { info, unfolded, onleave }: { info: WorktreeInfo; unfolded: boolean; onleave: () => void } =
    $props();

  let open = $state(untrack(() => unfolded));
  const listed = $derived(session.all.some(({ id }) => id === info.session));
  // A task's work is merged as a branch, and a best of N is decided in its session.
  const ownsChoice = $derived(!info.branch && !(info.purpose === 'contest' && listed));
  const unmerged = new Unmerged(() => (open && ownsChoice ? info.name : ''));
  const facts = $derived(
    [purposeOf(info.purpose), formatWhen(info.created), info.branch, info.inUse && t('In use')].filter(
      Boolean,
    ),
  );

  function show(): Promise<void> {
    onleave();
    return openSession(info.session);
  }
</script>

<li class="flex flex-col gap-2 rounded-md border p-3" aria-label={info.title}>
  <div class="flex items-start gap-2">
    <div class="min-w-0 flex-1">
      <p class="truncate font-medium" title={info.folder}>{info.title}</p>
      <p class="text-muted text-sm wrap-anywhere">{facts.join(' · ')}</p>
    </div>
    {#if listed}
      <Button variant="quiet" onclick={show}>{t('Open its session')}</Button>
    {/if}
  </div>
  {#if ownsChoice}
    <Disclosure
      label={info.problem
        ? t('It can’t be read')
        : t('{n, plural, one {# file not merged} other {# files not merged}}', {
            n: info.unmerged.length,
          })}
      bind:open
    >
      <UnmergedFiles name={info.name} {unmerged} waiting={info.inUse} />
    </Disclosure>
  {/if}
</li>
