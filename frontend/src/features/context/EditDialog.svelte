<script lang="ts">
  import { untrack } from 'svelte';
  import { Attempt } from '$lib/attempt.svelte';
  import { t } from '$lib/i18n';
  import { matchesShortcut, shortcutLabel } from '$lib/shortcut';
  import Button from '$lib/ui/Button.svelte';
  import Dialog from '$lib/ui/Dialog.svelte';
  import Note from '$lib/ui/Note.svelte';

  interface Props {
    title: string;
    description: string;
    /** The text in force, which may change while the dialog is open. */
    current: () => string;
    save: (text: string) => Promise<void>;
    onclose: () => void;
  }

  const { title, description, current, save, onclose }: Props = $props();

  const saveShortcut = 'Mod+Enter';
  const original = untrack(() => current());
  const attempt = new Attempt();
  let text = $state(original);
  let held = $state(false);
  // A text field turns every line ending into a newline.
  const changed = $derived(text !== original && text !== original.replace(/\r\n?/g, '\n'));

  async function submit(): Promise<void> {
    if (!changed || attempt.busy) return;
    await attempt.run(() => save(text));
    if (attempt.succeeded) onclose();
  }

  /** Escape is too easy to hit for it to throw away what was typed. */
  function dismiss(): void {
    if (changed) held = true;
    else onclose();
  }
</script>

<Dialog {title} {description} wide onclose={dismiss}>
  <textarea
    bind:value={text}
    data-autofocus
    class="field h-80 min-h-24 resize-none py-1.5 font-mono"
    aria-label={title}
    spellcheck="false"
    onkeydown={(event) => matchesShortcut(event, saveShortcut) && submit()}></textarea>
  {#if attempt.problem}<Note tone="danger">
      {t('Not saved. {problem}', { problem: attempt.problem })}
    </Note>{/if}
  {#if current() !== original && !attempt.busy && !attempt.succeeded}
    <Note tone="warning">{t('It has been rewritten since you began. Saving replaces that version.')}</Note>
  {/if}
  {#if held && changed}<Note tone="warning">{t('Save or discard your changes first.')}</Note>{/if}
  {#snippet actions()}
    <span class="text-muted flex-1 text-sm">{t('Applies from the next request on.')}</span>
    <Button variant="quiet" onclick={onclose}>{changed ? t('Discard') : t('Cancel')}</Button>
    <Button variant="primary" title={shortcutLabel(saveShortcut)} disabled={!changed} onclick={submit}>
      {t('Save')}
    </Button>
  {/snippet}
</Dialog>
