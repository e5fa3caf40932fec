<script lang="ts">
  import type { Extension } from '@codemirror/state';
  import { EditorState } from '@codemirror/state';
  import { EditorView, highlightActiveLine, lineNumbers } from '@codemirror/view';
  import FileExclamationPoint from '@lucide/svelte/icons/file-exclamation-point';
  import Lock from '@lucide/svelte/icons/lock';
  import { untrack } from 'svelte';
  import CodeMenu from '$features/editor/CodeMenu.svelte';
  import { readingExtensions } from '$features/editor/extensions';
  import { backend, type CodePosition } from '$lib/backend';
  import { loadLanguageFor } from '$lib/code/languages';
  import { t } from '$lib/i18n';
  import { messageOf } from '$lib/notices.svelte';
  import EmptyState from '$lib/ui/EmptyState.svelte';
  import Loading from '$lib/ui/Loading.svelte';
  import { offsetOf, positionAt } from './positions';

  interface Props {
    path: string;
    /** The editor goes to `at` whenever `jumps` grows. */
    cursor: () => { at: CodePosition; jumps: number };
    onmove: (to: CodePosition) => unknown;
  }

  const { path, cursor, onmove }: Props = $props();

  async function load(file: string): Promise<EditorState> {
    const [doc, language, { languageExtension }] = await Promise.all([
      backend.language.Source(file),
      loadLanguageFor(file),
      import('./extension'),
    ]);
    const extensions: Extension = [
      readingExtensions(file),
      EditorState.readOnly.of(true),
      lineNumbers(),
      highlightActiveLine(),
      language ?? [],
      languageExtension(file, { readOnly: true }),
      EditorView.updateListener.of(({ state, selectionSet }) => {
        if (selectionSet) onmove(positionAt(state.doc, state.selection.main.head));
      }),
    ];
    return EditorState.create({ doc, extensions });
  }

  function show(parent: HTMLElement, state: EditorState): () => void {
    const view = untrack(() => new EditorView({ parent, state }));
    view.contentDOM.toggleAttribute('data-autofocus', true);
    if (document.activeElement?.matches('[role=tabpanel]')) untrack(() => view.focus());
    $effect(() => {
      void cursor().jumps;
      untrack(() => {
        const anchor = offsetOf(state.doc, cursor().at);
        view.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: 'center' }) });
      });
    });
    return () => view.destroy();
  }
</script>

<!-- @component A file outside the project, such as one of the standard library, for reading. -->
{#await load(path)}
  <Loading label={t('Opening {path}', { path })} />
{:then state}
  <div class="flex h-full flex-col">
    <p class="text-muted flex h-7 shrink-0 items-center gap-1.5 border-b px-3 text-sm">
      <Lock size={13} class="shrink-0" />
      <span class="shrink-0">{t('Outside the project, read-only')}</span>
      <span class="ml-auto truncate pl-3" title={path}>{path}</span>
    </p>
    <CodeMenu extra={['language.definition', 'language.references']}>
      <div class="h-full" {@attach (parent) => show(parent, state)}></div>
    </CodeMenu>
  </div>
{:catch reason}
  <EmptyState icon={FileExclamationPoint} title={t('This file can’t be shown')} detail={messageOf(reason)} />
{/await}
