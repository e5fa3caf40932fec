<script lang="ts">
  import type { Snippet } from 'svelte';
  import { isComposing } from '$features/composer/keys';
  import { t } from '$lib/i18n';
  import { matchesShortcut } from '$lib/shortcut';
  import Button from '$lib/ui/Button.svelte';
  import Dialog from '$lib/ui/Dialog.svelte';
  import Note from '$lib/ui/Note.svelte';

  interface Props {
    title: string;
    description: string;
    form: { problem: string; save: () => Promise<boolean> };
    onclose: () => void;
    children: Snippet;
  }

  const { title, description, form, onclose, children }: Props = $props();

  async function save(): Promise<void> {
    if (await form.save()) onclose();
  }

  function onkeydown(event: KeyboardEvent): void {
    if (matchesShortcut(event, 'Mod+Enter') && !isComposing(event)) void save();
  }
</script>

<Dialog wide {title} {description} {onclose}>
  <div role="presentation" class="flex flex-col gap-3" {onkeydown}>{@render children()}</div>
  {#snippet actions()}
    {#if form.problem}<div class="basis-full"><Note tone="danger">{form.problem}</Note></div>{/if}
    <Button variant="quiet" onclick={onclose}>{t('Cancel')}</Button>
    <Button variant="primary" onclick={save}>{t('Save')}</Button>
  {/snippet}
</Dialog>
