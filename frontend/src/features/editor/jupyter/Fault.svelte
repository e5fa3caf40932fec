<script lang="ts">
  import type { Text } from '@codemirror/state';
  import { loadLanguageNamed } from '$lib/code/languages';
  import { t } from '$lib/i18n';
  import Note from '$lib/ui/Note.svelte';
  import type { Notebook } from './notebook.svelte';

  let { notebook, reason = $bindable() }: { notebook: Notebook; reason: string } = $props();

  const typingPauseMs = 200;
  const text = $derived(notebook.buffer.text);

  /** WebKit's JSON.parse does not say where it stopped. */
  async function explain(doc: Text): Promise<string> {
    const { sheet } = notebook;
    if (!(sheet instanceof SyntaxError)) return sheet instanceof Error ? sheet.message : '';
    const numeric = doc.toString().replace(/NaN|Infinity/g, (word) => '1'.repeat(word.length));
    const cursor = (await loadLanguageNamed('json'))?.language.parser.parse(numeric).cursor();
    while (cursor?.next())
      if (cursor.type.isError)
        return t('Its JSON is wrong at line {line}.', { line: doc.lineAt(cursor.from).number });
    return sheet.message;
  }

  $effect(() => {
    const doc = text;
    const timer = setTimeout(async () => {
      const found = await explain(doc);
      if (doc === text) reason = found;
    }, typingPauseMs);
    return () => clearTimeout(timer);
  });
</script>

<!-- @component Says why the text is no notebook, if it is none. -->
{#if reason}<Note tone="warning">{t('This can’t be shown as cells. {reason}', { reason })}</Note>{/if}
