<script lang="ts">
  import { SearchCursor } from '@codemirror/search';
  import { EditorState } from '@codemirror/state';
  import { EditorView } from '@codemirror/view';
  import ChevronFirst from '@lucide/svelte/icons/chevron-first';
  import ChevronLast from '@lucide/svelte/icons/chevron-last';
  import ChevronLeft from '@lucide/svelte/icons/chevron-left';
  import ChevronRight from '@lucide/svelte/icons/chevron-right';
  import { untrack } from 'svelte';
  import { Attempt } from '$lib/attempt.svelte';
  import { backend, type RawFile } from '$lib/backend';
  import { formatBytes } from '$lib/format';
  import { t } from '$lib/i18n';
  import Button from '$lib/ui/Button.svelte';
  import IconButton from '$lib/ui/IconButton.svelte';
  import Note from '$lib/ui/Note.svelte';
  import Spinner from '$lib/ui/Spinner.svelte';
  import CodeMenu from '../CodeMenu.svelte';
  import { readingExtensions } from '../extensions';
  import type { OpenFile } from '../file.svelte';

  const { file, raw }: { file: OpenFile; raw: RawFile } = $props();

  const reading = new Attempt();
  const searching = new Attempt();
  const view = new EditorView();
  let shown = -1;
  let sought = $state('');

  const last = $derived(raw.pages - 1);
  const page = $derived(Math.min(file.page, last));
  const why = $derived.by(() => {
    const size = formatBytes(raw.size);
    if (raw.kind === 'binary') return t('Read-only: a binary file of {size}.', { size });
    if (raw.kind === 'longLine') return t('Read-only: it has a line of more than 1 MB.');
    return t('Read-only: {size} is over the limit of 10 MB.', { size });
  });

  async function show(number: number): Promise<void> {
    file.page = number = Math.min(Math.max(Math.trunc(number) || 0, 0), last);
    const doc = await reading.run(() => backend.editor.Page(file.path, number));
    if (doc === undefined) return;
    const before = view.state.doc.toString();
    // A log that grows keeps its place.
    if (number === shown && doc.startsWith(before))
      return view.dispatch({ changes: { from: before.length, insert: doc.slice(before.length) } });
    const extensions = [
      EditorState.readOnly.of(true),
      EditorView.contentAttributes.of({ 'data-autofocus': '' }),
      readingExtensions(file.path),
      raw.kind === 'binary' ? [] : EditorView.lineWrapping,
    ];
    view.setState(EditorState.create({ doc, extensions }));
    view.dispatch({ effects: EditorView.scrollIntoView(0) });
    shown = number;
  }

  function selectNext(from: number): boolean {
    const { doc } = view.state;
    const { done, value } = new SearchCursor(doc, sought, from, doc.length, (text) =>
      text.toLowerCase(),
    ).next();
    if (!done)
      view.dispatch({
        selection: { anchor: value.from, head: value.to },
        effects: EditorView.scrollIntoView(value.from, { y: 'center' }),
      });
    return !done;
  }

  async function find({ key, isComposing }: KeyboardEvent): Promise<void> {
    if (key !== 'Enter' || isComposing || !sought || searching.busy) return;
    searching.reset();
    if (selectNext(view.state.selection.main.to)) return;
    const found = await searching.run(() => backend.editor.FindPage(file.path, sought, page + 1));
    if (found === undefined) return;
    if (found < 0) return void (searching.problem = t('No results'));
    await show(found);
    selectNext(0);
  }

  $effect(() => {
    void raw.stamp;
    untrack(() => void show(page));
  });
  $effect(() => () => view.destroy());
</script>

<!-- @component A huge or binary file, a page at a time. -->
<div class="flex h-full flex-col">
  <div class="flex shrink-0 flex-wrap items-center gap-x-3 gap-y-1 border-b px-3 py-1.5 text-sm">
    <p class="text-muted grow">{why}</p>
    {#if raw.kind === 'longLine'}
      <Button onclick={() => file.editLongLines()}>{t('Edit anyway')}</Button>
    {/if}
    {#if raw.kind !== 'binary'}
      <div class="relative w-44">
        <input
          class="field h-6 pr-6"
          aria-label={t('Find in all pages')}
          placeholder={t('Find in all pages')}
          spellcheck="false"
          bind:value={sought}
          onkeydown={find}
        />
        {#if searching.busy}<div class="absolute top-1.5 right-1.5"><Spinner size={12} /></div>{/if}
      </div>
    {/if}
    {#if last > 0}
      <div class="text-muted flex items-center">
        <IconButton
          icon={ChevronFirst}
          label={t('First page')}
          disabled={page === 0}
          onclick={() => show(0)}
        />
        <IconButton
          icon={ChevronLeft}
          label={t('Previous page')}
          disabled={page === 0}
          onclick={() => show(page - 1)}
        />
        <input
          class="field text-ink mr-1.5 h-6 w-14 text-right"
          inputmode="numeric"
          aria-label={t('Page')}
          value={page + 1}
          onchange={async ({ currentTarget }) => {
            await show(Number(currentTarget.value) - 1);
            currentTarget.value = String(page + 1);
          }}
        />
        / {raw.pages}
        <IconButton
          icon={ChevronRight}
          label={t('Next page')}
          disabled={page === last}
          onclick={() => show(page + 1)}
        />
        <IconButton
          icon={ChevronLast}
          label={t('Last page')}
          disabled={page === last}
          onclick={() => show(last)}
        />
      </div>
    {/if}
    {#if reading.problem || searching.problem}
      <div class="w-full"><Note tone="danger">{reading.problem || searching.problem}</Note></div>
    {/if}
  </div>
  <CodeMenu>
    <div class="h-full [&_.cm-line]:px-3!" {@attach (parent) => parent.append(view.dom)}></div>
  </CodeMenu>
</div>
