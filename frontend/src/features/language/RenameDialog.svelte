<script lang="ts">
  import { tabs } from '$features/editor/tabs.svelte';
  import { Attempt } from '$lib/attempt.svelte';
  import { backend } from '$lib/backend';
  import { t } from '$lib/i18n';
  import { notices } from '$lib/notices.svelte';
  import Button from '$lib/ui/Button.svelte';
  import Dialog from '$lib/ui/Dialog.svelte';
  import Note from '$lib/ui/Note.svelte';
  import Spinner from '$lib/ui/Spinner.svelte';
  import type { Subject } from './actions.svelte';
  import { rewrite } from './format.svelte';
  import { sendTexts } from './sync.svelte';

  const { subject, onclose }: { subject: Subject; onclose: () => void } = $props();

  const form = $props.id();
  const attempt = new Attempt();
  let name = $derived(subject.name);

  async function rename(): Promise<void> {
    await sendTexts();
    const { written, unsaved } = await backend.language.Rename(subject.path, subject.at, name.trim());
    tabs.refresh(written);
    for (const text of unsaved) {
      const files = tabs.files.filter(({ realPath }) => realPath === text.path);
      if (!files.map((file) => rewrite(file, text)).includes(true))
        notices.report(t('{path} changed meanwhile, and still has the old name.', { path: text.path }));
    }
  }

  // It stays open while the server works, so that no typing can come between the files.
  function close(): void {
    if (attempt.busy) return;
    onclose();
    void tabs.focus();
  }

  async function onsubmit(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    if (attempt.busy) return;
    if (name.trim() !== subject.name) await attempt.run(rename);
    if (name.trim() === subject.name || attempt.succeeded) close();
  }
</script>

<Dialog
  title={t('Rename {name}', { name: subject.name })}
  description={t('It changes everywhere in the project. Files with unsaved edits change only in the editor.')}
  onclose={close}
>
  <form id={form} {onsubmit}>
    <input
      class="field font-mono"
      aria-label={t('New name')}
      aria-invalid={attempt.problem !== ''}
      spellcheck="false"
      autocomplete="off"
      readonly={attempt.busy}
      data-autofocus
      bind:value={name}
      onfocus={(event) => event.currentTarget.select()}
    />
  </form>
  {#if attempt.problem}<Note tone="danger">{attempt.problem}</Note>{/if}
  {#snippet actions()}
    <Button variant="quiet" disabled={attempt.busy} onclick={close}>{t('Cancel')}</Button>
    <Button variant="primary" type="submit" {form} disabled={!name.trim() || attempt.busy}>
      {#if attempt.busy}<Spinner />{/if}{t('Rename')}
    </Button>
  {/snippet}
</Dialog>
