<script lang="ts">
  import { untrack } from 'svelte';
  import { Attempt } from '$lib/attempt.svelte';
  import { backend } from '$lib/backend';
  import { t } from '$lib/i18n';
  import Button from '$lib/ui/Button.svelte';
  import Dialog from '$lib/ui/Dialog.svelte';
  import Note from '$lib/ui/Note.svelte';
  import Select from '$lib/ui/Select.svelte';
  import type { OpenFile } from '../file.svelte';

  const { file, onclose }: { file: OpenFile; onclose: () => void } = $props();

  const detect = 'detect';
  const attempt = new Attempt();
  let encoding = $state(untrack(() => file.form.encoding));
  let known = $state.raw<string[]>([]);

  void attempt.run(async () => (known = await backend.editor.Encodings()));

  async function reopen(): Promise<void> {
    await attempt.run(() => file.reopen(encoding === detect ? '' : encoding));
    if (attempt.succeeded) onclose();
  }

  async function save(): Promise<void> {
    await attempt.run(() => file.saveAs(encoding));
    if (attempt.succeeded) onclose();
  }
</script>

<Dialog
  title={t('Encoding of {path}', { path: file.path })}
  description={t('Reopen the file if its text looks garbled. Save it to convert it.')}
  {onclose}
>
  <Select
    first
    label={t('Encoding')}
    value={encoding}
    items={[{ value: detect, label: t('Detect from the content') }, ...known]}
    onpick={(picked) => (encoding = picked)}
  />
  {#if attempt.problem}
    <Note tone="danger">{attempt.problem}</Note>
  {:else if file.unsaved}
    <Note tone="warning">{t('Reopening replaces your unsaved edits. Undo brings them back.')}</Note>
  {/if}
  {#snippet actions()}
    <Button variant="quiet" onclick={onclose}>{t('Cancel')}</Button>
    <Button disabled={attempt.busy} onclick={reopen}>{t('file|Reopen')}</Button>
    <Button variant="primary" disabled={attempt.busy || encoding === detect} onclick={save}>
      {t('Save')}
    </Button>
  {/snippet}
</Dialog>
