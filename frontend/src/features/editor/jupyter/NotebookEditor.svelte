<script lang="ts">
  import NotebookText from '@lucide/svelte/icons/notebook-text';
  import Plus from '@lucide/svelte/icons/plus';
  import { onMount, tick, untrack, type Snippet } from 'svelte';
  import { on } from 'svelte/events';
  import { blame } from '$features/blame/blame.svelte';
  import { commands } from '$lib/commands.svelte';
  import { t } from '$lib/i18n';
  import { matchesShortcut } from '$lib/shortcut';
  import Button from '$lib/ui/Button.svelte';
  import EmptyState from '$lib/ui/EmptyState.svelte';
  import type { TextBuffer } from '../buffer.svelte';
  import CodeMenu from '../CodeMenu.svelte';
  import type { Seat } from '../seats.svelte';
  import CellList from './CellList.svelte';
  import { showJson, typeNames } from './commands';
  import Fault from './Fault.svelte';
  import { Notebook } from './notebook.svelte';

  interface Props {
    path: string;
    seat: Seat;
    buffer: TextBuffer;
    /** The file in the editor for text. */
    text: Snippet;
  }

  const { path, seat, buffer, text }: Props = $props();

  let root: HTMLElement;
  let fault = $state('');
  const notebook = untrack(() => new Notebook(buffer));
  // Typing in the JSON must not read all of it again at each key.
  const sheet = $derived(seat.asText ? undefined : notebook.sheet);
  const shown = $derived(sheet instanceof Error ? undefined : sheet);
  const asCells = $derived(shown !== undefined);
  const language = $derived(shown?.language ?? '');
  const isEmpty = $derived(shown?.cells.length === 0);

  function focus(): void {
    if (!asCells) return buffer.focus();
    root
      ?.querySelector<HTMLElement>('[data-cell][aria-current="true"], [data-add]')
      ?.focus({ preventScroll: true });
  }

  function undoKeys(event: KeyboardEvent): void {
    if (!asCells || event.isComposing) return;
    if (matchesShortcut(event, 'Mod+KeyZ')) notebook.undo();
    else if (['Mod+Shift+KeyZ', 'Mod+KeyY'].some((keys) => matchesShortcut(event, keys))) notebook.redo();
    else return;
    event.preventDefault();
  }

  onMount(() => {
    const holder = root.parentElement ?? root;
    if (document.activeElement === holder) void tick().then(focus);
    return on(holder, 'focus', focus);
  });
  $effect(() => {
    // It stays as text once mended, so that the view does not change under the typing.
    if (sheet instanceof Error) seat.asText = true;
    seat.cells = asCells ? notebook : undefined;
    return () => (seat.cells = undefined);
  });
  // Blame is by line.
  $effect(() => {
    if (blame.asked?.file.seats.current === seat) untrack(() => void showJson());
  });
  $effect(() => {
    if (isEmpty && notebook.request) untrack(focus);
  });
</script>

{#snippet view(label: string, pressed: boolean)}
  <button
    type="button"
    aria-pressed={pressed}
    disabled={!pressed && !asCells && fault !== ''}
    class={[
      'h-5.5 rounded-sm px-2 text-sm disabled:opacity-50',
      pressed ? 'bg-selected text-ink font-medium' : 'text-muted enabled:hover:text-ink',
    ]}
    onclick={() => pressed || commands.run('jupyter.toggle')}
  >
    {label}
  </button>
{/snippet}

<div bind:this={root} class="flex min-h-0 flex-1 flex-col" onkeydowncapture={undoKeys}>
  <div class="@container flex min-h-9 shrink-0 flex-wrap items-center gap-x-1 border-b px-2">
    {#if shown}
      {#each [['code', t('Add Code Cell')], ['markdown', t('Add Markdown Cell')]] as const as [type, label] (type)}
        <Button
          variant="quiet"
          data-add={isEmpty || undefined}
          aria-label={label}
          title={label}
          onclick={() => notebook.insert(type)}
        >
          <Plus size={14} />{typeNames[type]}
        </Button>
      {/each}
      <span
        class="text-muted min-w-0 flex-1 truncate px-2 text-right text-sm @max-sm:hidden"
        title={t('Cells are not run here.')}
      >
        {shown.kernel}
      </span>
    {:else}
      <div class="min-w-0 flex-1 px-1 py-1"><Fault {notebook} bind:reason={fault} /></div>
    {/if}
    <div
      role="group"
      aria-label={t('Show the notebook as')}
      class="ml-auto flex shrink-0 rounded-md border p-px"
    >
      {@render view(t('Cells'), asCells)}
      {@render view('JSON', !asCells)}
    </div>
  </div>
  {#if !asCells}
    {@render text()}
  {:else if isEmpty}
    <EmptyState
      icon={NotebookText}
      title={t('This notebook has no cells')}
      detail={t('Add a cell of code or Markdown with the buttons above.')}
    />
  {:else}
    <CodeMenu extra={['composer.addSelection']}><CellList {notebook} {path} {language} /></CodeMenu>
  {/if}
</div>
