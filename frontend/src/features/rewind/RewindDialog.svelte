<script lang="ts">
  import ChevronsUpDown from '@lucide/svelte/icons/chevrons-up-down';
  import { untrack } from 'svelte';
  import { SvelteSet } from 'svelte/reactivity';
  import { draft } from '$features/session/draft.svelte';
  import { session } from '$features/session/session.svelte';
  import { Attempt } from '$lib/attempt.svelte';
  import { backend, type RewindPlan } from '$lib/backend';
  import Button from '$lib/ui/Button.svelte';
  import Dialog from '$lib/ui/Dialog.svelte';
  import Loading from '$lib/ui/Loading.svelte';
  import Note from '$lib/ui/Note.svelte';
  import { rewind, type RewindTarget } from './rewind.svelte';
  import RewindPreview from './RewindPreview.svelte';
  import { stepsOf } from './steps';

  const { target }: { target: RewindTarget } = $props();

  const scopes = [
    { label: 'Files and conversation', files: true, conversation: true },
    { label: 'Files only', files: true, conversation: false },
    { label: 'Conversation only', files: false, conversation: true },
  ] as const;

  const { entries, step: latest } = session.transcript;
  const steps = stepsOf(entries, latest);
  const planning = new Attempt();
  const rewinding = new Attempt();
  const confirmed = new SvelteSet<string>();
  let step = $derived(target.step);
  let scope = $state.raw<(typeof scopes)[number]>(scopes[0]);
  let plan = $state.raw<RewindPlan>();

  const undoing = $derived(target.undoes > 0);
  const request = $derived({
    step,
    undoes: target.undoes,
    files: scope.files,
    conversation: scope.conversation,
  });
  const doesSomething = $derived(
    plan?.conversation || plan?.files.some(({ applies, path }) => applies || confirmed.has(path)),
  );

  async function preview(): Promise<void> {
    confirmed.clear();
    const next = await planning.run(() =>
      backend.undo.PlanRewind(target.session, { ...request, confirmed: [] }),
    );
    if (next || planning.problem) plan = next;
  }

  async function apply(): Promise<void> {
    const done = await rewinding.run(() =>
      backend.undo.Rewind(target.session, { ...request, confirmed: [...confirmed] }),
    );
    if (!done) return preview();
    if (done.conversation && done.message && !draft.text.trim()) draft.takeBack(done.message);
    session.turns++;
    rewind.close();
  }

  $effect(() => {
    void [request, session.running];
    untrack(preview);
  });
</script>

<Dialog
  wide
  title={undoing ? 'Undo the rewind' : 'Rewind'}
  description={undoing
    ? 'Brings back what that rewind took away.'
    : 'Only this session’s changes go back, and you can undo the rewind.'}
  onclose={rewind.close}
>
  {#if !undoing}
    <label class="relative flex items-center gap-3 text-sm">
      <span class="text-muted w-16 shrink-0">To before</span>
      <select class="field appearance-none truncate pr-6!" data-autofocus bind:value={step}>
        {#if !steps.some((each) => each.step === target.step)}
          <option value={target.step}>Step {target.step}</option>
        {/if}
        {#each steps as each (each.step)}<option value={each.step}>
            Step {each.step} · {each.label}
          </option>{/each}
      </select>
      <ChevronsUpDown size={12} class="text-muted pointer-events-none absolute top-2 right-2" />
    </label>
    <div class="flex items-center gap-3 text-sm" role="radiogroup" aria-label="Take back">
      <span class="text-muted w-16 shrink-0">Take back</span>
      {#each scopes as each (each)}
        <label class="mr-1 flex h-6 items-center gap-1.5">
          <input type="radio" name="scope" checked={scope === each} onchange={() => (scope = each)} />
          {each.label}
        </label>
      {/each}
    </div>
  {/if}
  {#if session.running}
    <div class="flex items-center justify-between gap-2">
      <Note tone="warning">The agent is still working. Stop it to rewind.</Note>
      <Button onclick={() => session.stop()}>Stop the agent</Button>
    </div>
  {/if}
  {#if rewinding.problem}<Note tone="danger">The rewind failed. {rewinding.problem}</Note>{/if}
  {#if plan}
    <RewindPreview {plan} {undoing} {confirmed} />
  {:else if planning.busy}
    <Loading label="Working out what would change" />
  {:else if planning.problem && !session.running}
    <div class="flex items-center justify-between gap-2">
      <Note tone="danger">{planning.problem}</Note>
      <Button onclick={preview}>Try again</Button>
    </div>
  {/if}
  {#snippet actions()}
    <Button variant="quiet" onclick={rewind.close}>Cancel</Button>
    <Button
      variant="primary"
      disabled={!doesSomething || planning.busy || rewinding.busy || session.running}
      onclick={apply}
    >
      {undoing ? 'Undo the rewind' : 'Rewind'}
    </Button>
  {/snippet}
</Dialog>
