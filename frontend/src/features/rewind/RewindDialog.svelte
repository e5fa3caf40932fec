<script lang="ts">
  import { untrack } from 'svelte';
  import { SvelteSet } from 'svelte/reactivity';
  import { session } from '$features/session/session.svelte';
  import { Attempt } from '$lib/attempt.svelte';
  import { backend, type RewindPlan } from '$lib/backend';
  import { t } from '$lib/i18n';
  import Button from '$lib/ui/Button.svelte';
  import Dialog from '$lib/ui/Dialog.svelte';
  import Loading from '$lib/ui/Loading.svelte';
  import Note from '$lib/ui/Note.svelte';
  import Select from '$lib/ui/Select.svelte';
  import { rewind, type RewindTarget } from './rewind.svelte';
  import RewindPreview from './RewindPreview.svelte';
  import { stepsOf } from './steps';

  const { target }: { target: RewindTarget } = $props();

  const scopes = [
    { label: t('Files and conversation'), files: true, conversation: true },
    { label: t('Files only'), files: true, conversation: false },
    { label: t('Conversation only'), files: false, conversation: true },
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
  const choices = $derived([
    ...(steps.some((each) => each.step === target.step)
      ? []
      : [{ value: `${target.step}`, label: t('Step {step}', { step: target.step }) }]),
    ...steps.map((each) => ({
      value: `${each.step}`,
      label: `${t('Step {step}', { step: each.step })} · ${each.label}`,
    })),
  ]);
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
    if (done.conversation) rewind.settleDraft(undoing ? '' : done.message);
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
  title={undoing ? t('Undo the rewind') : t('Rewind')}
  description={undoing
    ? t('Brings back what that rewind took away.')
    : t('Only this session’s changes go back, and you can undo the rewind.')}
  onclose={rewind.close}
>
  {#if !undoing}
    <div class="flex items-center gap-3 text-sm">
      <span class="text-muted w-18 shrink-0">{t('To before')}</span>
      <Select
        first
        label={t('To before')}
        value={`${step}`}
        items={choices}
        onpick={(value) => (step = Number(value))}
      />
    </div>
    <div class="flex items-center gap-3 text-sm" role="radiogroup" aria-label={t('Take back')}>
      <span class="text-muted w-18 shrink-0">{t('Take back')}</span>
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
      <Note tone="warning">{t('The agent is still working. Stop it to rewind.')}</Note>
      <Button onclick={() => session.stop()}>{t('Stop the agent')}</Button>
    </div>
  {/if}
  {#if rewinding.problem}<Note tone="danger">
      {t('The rewind failed. {problem}', { problem: rewinding.problem })}
    </Note>{/if}
  {#if plan}
    <RewindPreview {plan} {undoing} {confirmed} />
  {:else if planning.busy}
    <Loading label={t('Working out what would change')} />
  {:else if planning.problem && !session.running}
    <div class="flex items-center justify-between gap-2">
      <Note tone="danger">{planning.problem}</Note>
      <Button onclick={preview}>{t('Try again')}</Button>
    </div>
  {/if}
  {#snippet actions()}
    <Button variant="quiet" onclick={rewind.close}>{t('Cancel')}</Button>
    <Button
      variant="primary"
      disabled={!doesSomething || planning.busy || rewinding.busy || session.running}
      onclick={apply}
    >
      {undoing ? t('Undo the rewind') : t('verb|Rewind')}
    </Button>
  {/snippet}
</Dialog>
