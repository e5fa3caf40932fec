<script lang="ts">
  import { Attempt } from '$lib/attempt.svelte';
  import { t } from '$lib/i18n';
  import Button from '$lib/ui/Button.svelte';
  import Loading from '$lib/ui/Loading.svelte';
  import Note from '$lib/ui/Note.svelte';
  import { discard, merge, settle } from './actions';
  import type { Unmerged } from './unmerged.svelte';
  import UnmergedItem from './UnmergedItem.svelte';

  interface Props {
    name: string;
    unmerged: Unmerged;
    /** An agent is at work, so nothing can be chosen yet. */
    waiting: boolean;
  }

  const { name, unmerged, waiting }: Props = $props();

  const mostListed = 30;
  const acting = new Attempt();
  const { files = [] } = $derived(unmerged);
  const fitting = $derived(files.filter(({ conflict }) => !conflict));
  const listed = $derived([...files.filter(({ conflict }) => conflict), ...fitting].slice(0, mostListed));
  const disabled = $derived(waiting || acting.busy);
</script>

{#if unmerged.problem}<Note tone="danger">{unmerged.problem}</Note>
{:else if !unmerged.files}<Loading label={t('Comparing the worktree')} />{/if}
{#if listed.length > 0}
  <ul class="flex flex-col gap-2">
    {#each listed as file (file.path)}
      <UnmergedItem
        key="{name} {file.path}"
        {file}
        {disabled}
        unfolded={files.length === 1}
        onchoose={(choice) => acting.run(() => settle(name, file.path, choice))}
      />
    {/each}
  </ul>
{/if}
{#if files.length > mostListed}
  <p class="text-muted text-sm">
    {t('And {n, plural, one {# more file} other {# more files}}.', { n: files.length - mostListed })}
  </p>
{/if}
{#if acting.problem}<Note tone="danger">{acting.problem}</Note>{/if}
<div class="flex flex-wrap items-center gap-2 border-t pt-2">
  {#if fitting.length > 0}
    <Button variant="primary" {disabled} onclick={() => acting.run(() => merge(name))}>
      {t('Merge {n, plural, one {# file} other {# files}}', { n: fitting.length })}
    </Button>
  {/if}
  {#if waiting}<span class="text-muted text-sm">{t('You can choose once the run ends.')}</span>{/if}
  <Button variant="quiet" class="ml-auto" {disabled} onclick={() => acting.run(() => discard(name))}>
    {t('Discard the worktree')}
  </Button>
</div>
