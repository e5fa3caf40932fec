<script lang="ts">
  import Play from '@lucide/svelte/icons/play';
  import Plus from '@lucide/svelte/icons/plus';
  import { tick } from 'svelte';
  import { session } from '$features/session/session.svelte';
  import { eventsOf } from '$features/session/transcript';
  import type { InvariantState, MatrixRow } from '$lib/backend';
  import { t } from '$lib/i18n';
  import Button from '$lib/ui/Button.svelte';
  import Spinner from '$lib/ui/Spinner.svelte';
  import type { TaskControls } from './controls.svelte';
  import { freshId } from './edits';
  import Invariant from './Invariant.svelte';
  import Mark from './Mark.svelte';
  import type { OpenTask } from './task.svelte';
  import { invariantLooks } from './words';

  const { task, controls }: { task: OpenTask; controls: TaskControls } = $props();

  let list = $state<HTMLElement>();

  const { invariants } = $derived(task.edits);
  const readonly = $derived(task.isReadonly('sdd.json'));
  const rows = $derived(
    invariants.map(({ id, text, command = '' }): MatrixRow => {
      const stored = task.sheet.matrix.rows.find((row) => row.id === id);
      if (stored && (stored.command ?? '') === command) return stored;
      const reason = stored?.last ? 'command_changed' : 'not_run';
      return { id, text, state: 'unchecked', reason: command ? reason : 'no_command' };
    }),
  );
  const counts = $derived.by(() => {
    const n = (state: InvariantState) => rows.filter((row) => row.state === state).length;
    return [
      { state: 'verified', n: n('verified'), text: t('{n} verified', { n: n('verified') }) },
      { state: 'failing', n: n('failing'), text: t('{n} failing', { n: n('failing') }) },
      { state: 'unchecked', n: n('unchecked'), text: t('{n} unchecked', { n: n('unchecked') }) },
    ] as const;
  });
  const running = $derived(
    session.running &&
      session.transcript.job === 'verify' &&
      eventsOf(session.transcript, 'verify_requested').at(-1)?.data.task === task.id,
  );

  async function add(): Promise<void> {
    invariants.push({ id: freshId('I', [...invariants, ...task.sheet.matrix.rows]), text: '', command: '' });
    await tick();
    list?.querySelector<HTMLElement>(':scope > li:last-child textarea')?.focus();
  }
</script>

<section aria-label={t('Verification matrix')} class="flex flex-col items-start gap-2">
  {#if invariants.length > 0}
    <div class="flex min-h-7 w-full flex-wrap items-center gap-x-3 gap-y-1 text-sm">
      {#each counts.filter(({ n }) => n > 0) as { state, text } (state)}
        <span class="flex items-center gap-1.5"><Mark look={invariantLooks[state]} />{text}</span>
      {/each}
      {#if running}
        <Button class="ml-auto" onclick={() => session.stop()}><Spinner size={12} />{t('Stop')}</Button>
      {:else}
        <Button class="ml-auto" disabled={!controls.actions.verify} onclick={controls.actions.verify}>
          <Play size={12} />{t('verb|Run')}
        </Button>
      {/if}
    </div>
    <ul bind:this={list} class="w-full divide-y rounded-md border">
      {#each invariants as invariant, index (invariant.id)}
        {const row = $derived(rows[index])}
        {#if row}
          <Invariant
            {task}
            {row}
            {index}
            {readonly}
            bind:invariant={() => invariant, (changed) => (invariants[index] = changed)}
            onremove={() => invariants.splice(index, 1)}
          />
        {/if}
      {/each}
    </ul>
    <p class="text-muted text-sm normal-nums wrap-anywhere">
      {task.sheet.unmerged
        ? t('The commands run on the branch {branch}, with the permissions of the session.', {
            branch: task.sheet.task.branch ?? '',
          })
        : t('The commands run in the project’s folder, with the permissions of the session.')}
    </p>
  {:else}
    <p class="text-muted text-sm">
      {task.isBroken('sdd.json')
        ? t('The invariants show once sdd.json is mended.')
        : t(
            'An invariant says what must hold when the task is done. Give it a command that exits with 0 if it does, and it is checked after the last step.',
          )}
    </p>
  {/if}
  {#if !readonly}<Button onclick={add}><Plus size={13} />{t('Add an invariant')}</Button>{/if}
</section>
