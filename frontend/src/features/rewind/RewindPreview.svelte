<script lang="ts">
  import Info from '@lucide/svelte/icons/info';
  import MessagesSquare from '@lucide/svelte/icons/messages-square';
  import type { SvelteSet } from 'svelte/reactivity';
  import UncoveredNote from '$features/changes/UncoveredNote.svelte';
  import QuietLine from '$features/timeline/QuietLine.svelte';
  import type { RewindPlan } from '$lib/backend';
  import { t } from '$lib/i18n';
  import { said } from '$lib/i18n/said';
  import Button from '$lib/ui/Button.svelte';
  import RewindFileRow from './RewindFileRow.svelte';

  interface Props {
    plan: RewindPlan;
    undoing: boolean;
    confirmed: SvelteSet<string>;
  }

  const { plan, undoing, confirmed }: Props = $props();

  const page = 100;
  const fewFiles = 3;
  let shown = $state(page);
  const left = $derived(plan.files.length - shown);
  const going = $derived(plan.files.filter(({ applies, path }) => applies || confirmed.has(path)).length);
  const staying = $derived(plan.files.length - going);
</script>

<section aria-label={t('Preview')} class="flex flex-col gap-1.5">
  <p class="font-medium" role="status">
    {going > 0
      ? t('{n, plural, one {# file goes} other {# files go}} back.', { n: going })
      : t('No file changes.')}
    {#if staying > 0}{t('{n, plural, one {# file is} other {# files are}} left alone.', { n: staying })}{/if}
  </p>
  {#if plan.files.length > 0}
    <ul class="divide-y rounded-md border">
      {#each plan.files.slice(0, shown) as file, index (file.path)}
        <RewindFileRow
          {file}
          opened={index < fewFiles && (plan.files.length <= fewFiles || file.doubt !== undefined)}
          confirmed={confirmed.has(file.path)}
          onconfirm={(yes) => (yes ? confirmed.add(file.path) : confirmed.delete(file.path))}
        />
      {/each}
    </ul>
    {#if left > 0}
      <Button variant="quiet" onclick={() => (shown += page)}>
        {t('Show more of the other {n, plural, one {# file} other {# files}}', { n: left })}
      </Button>
    {/if}
  {/if}
  <div>
    <QuietLine icon={MessagesSquare}>
      {#if !plan.conversation}
        {t('The conversation stays, and the agent is told what went back.')}
      {:else if undoing}
        {t('The conversation becomes what it was before that rewind.')}
      {:else}
        {t(
          '{n, plural, one {# step leaves} other {# steps leave}} the conversation, folded away in the timeline.',
          { n: plan.steps },
        )}
      {/if}
    </QuietLine>
    {#each plan.notes as note, index (index)}<QuietLine icon={Info}>{said(note)}</QuietLine>{/each}
    <div class="py-1 empty:hidden"><UncoveredNote uncovered={plan.uncovered} /></div>
  </div>
</section>
