<script lang="ts">
  import { Attempt } from '$lib/attempt.svelte';
  import { backend, type SessionInfo } from '$lib/backend';
  import { t } from '$lib/i18n';
  import Button from '$lib/ui/Button.svelte';
  import Dialog from '$lib/ui/Dialog.svelte';
  import Note from '$lib/ui/Note.svelte';
  import { picker } from './picker.svelte';

  const { info }: { info: SessionInfo } = $props();

  const form = $props.id();
  const saving = new Attempt();
  let title = $derived(info.title);

  const close = (): void => (picker.renaming = undefined);

  async function save(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    await saving.run(() => backend.sessions.Rename(info.id, title));
    if (saving.succeeded) close();
  }
</script>

<Dialog
  title={t('Rename the session')}
  description={t('Transom never replaces a title of yours.')}
  onclose={close}
>
  <form id={form} onsubmit={save}>
    <input
      class="field"
      aria-label={t('Title')}
      data-autofocus
      bind:value={title}
      onfocus={(event) => event.currentTarget.select()}
    />
  </form>
  {#if saving.problem}<Note tone="danger">{saving.problem}</Note>{/if}
  {#snippet actions()}
    <Button variant="quiet" onclick={close}>{t('Cancel')}</Button>
    <Button variant="primary" type="submit" {form} disabled={!title.trim() || saving.busy}>
      {t('Rename')}
    </Button>
  {/snippet}
</Dialog>
