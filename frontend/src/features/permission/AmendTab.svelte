<script lang="ts">
  import type { EditorState } from '@codemirror/state';
  import CircleAlert from '@lucide/svelte/icons/circle-alert';
  import { untrack } from 'svelte';
  import CodeMenu from '$features/editor/CodeMenu.svelte';
  import { Attempt } from '$lib/attempt.svelte';
  import { commands, keysOf } from '$lib/commands.svelte';
  import { t } from '$lib/i18n';
  import Button from '$lib/ui/Button.svelte';
  import EmptyState from '$lib/ui/EmptyState.svelte';
  import Loading from '$lib/ui/Loading.svelte';
  import Note from '$lib/ui/Note.svelte';
  import { amendmentOf, showAmendment } from './amendEditor';
  import type { Answer } from './answer.svelte';

  const { answer, discard }: { answer: Answer; discard: () => void } = $props();

  const loading = new Attempt();
  let editor = $state.raw<EditorState>();
  let first = true;

  async function load(): Promise<void> {
    const kept = answer.text === undefined ? undefined : answer.editor;
    editor = kept ?? (await loading.run(() => amendmentOf(answer)));
  }

  /** A tick on the card builds the editor anew, and keeps the focus. */
  function show(parent: Element, state: EditorState): () => void {
    const hide = showAmendment(parent, answer, state, first);
    first = false;
    return hide;
  }

  // Until the user has typed, the text follows the ticks on the card.
  $effect(() => {
    void answer.leftOut.size;
    untrack(() => {
      if (answer.text === undefined || !editor) void load();
    });
  });
</script>

<section aria-label={t('Amend the edit')} class="flex h-full flex-col">
  <div class="flex h-10 shrink-0 items-center gap-2 border-b pr-2 pl-3">
    <p class="text-muted min-w-0 flex-1 truncate text-sm" title={answer.call.intent?.path}>
      {answer.call.intent?.path}
    </p>
    <Button variant="quiet" onclick={discard}>
      {answer.text === undefined ? t('Cancel') : t('Discard')}
    </Button>
    <Button
      variant="primary"
      title={keysOf(commands.find('agent.allow'))}
      disabled={!editor || !answer.canAllow}
      onclick={() => answer.allow()}
    >
      {t('Allow this version')}
    </Button>
  </div>
  {#if loading.problem}
    <EmptyState icon={CircleAlert} title={t('The edit can’t be opened')} detail={loading.problem}>
      <Button onclick={load}>{t('Try again')}</Button>
    </EmptyState>
  {:else if editor}
    {const shown = $derived(editor)}
    <CodeMenu>
      <div class="h-full" {@attach (parent) => show(parent, shown)}></div>
    </CodeMenu>
    <div class="bg-chrome shrink-0 border-t px-3 py-1.5">
      {#if answer.sending.problem}
        <Note tone="danger">{answer.sending.problem}</Note>
      {:else if answer.waits || !answer.call.result}
        <p class="text-muted text-sm">
          {t('Nothing is written until you allow it. The agent is told what you changed.')}
        </p>
      {:else}
        <Note tone="warning">{t('This version was not written. You can still copy from it.')}</Note>
      {/if}
    </div>
  {:else}
    <Loading label={t('Loading the edit')} />
  {/if}
</section>
