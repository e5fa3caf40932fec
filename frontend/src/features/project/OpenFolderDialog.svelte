<script lang="ts">
  import { Attempt } from '$lib/attempt.svelte';
  import { t } from '$lib/i18n';
  import Button from '$lib/ui/Button.svelte';
  import Dialog from '$lib/ui/Dialog.svelte';
  import Note from '$lib/ui/Note.svelte';
  import Spinner from '$lib/ui/Spinner.svelte';
  import RecentList from './RecentList.svelte';

  interface Props {
    /** Resolves with whether the folder was opened. */
    open: (dir: string) => Promise<boolean>;
    onclose: () => void;
  }

  const { open, onclose }: Props = $props();

  const id = $props.id();
  const opening = new Attempt();
  let path = $state('');

  function submit(dir: string): void {
    path = dir;
    void opening.run(async () => {
      if (await open(dir.trim())) onclose();
    });
  }
</script>

<Dialog
  title={t('Open a folder')}
  description={t('Type the path of a folder on the computer where Transom runs.')}
  {onclose}
>
  <form
    {id}
    class="flex flex-col gap-1.5"
    onsubmit={(event) => {
      event.preventDefault();
      submit(path);
    }}
  >
    <input
      bind:value={path}
      aria-label={t('Folder path')}
      aria-invalid={opening.problem !== ''}
      placeholder={t('/path/to/project')}
      spellcheck="false"
      data-autofocus
      class="field font-mono"
    />
    {#if opening.problem}<Note tone="danger">{opening.problem}</Note>{/if}
  </form>
  <RecentList onpick={submit} />
  {#snippet actions()}
    <Button variant="quiet" onclick={onclose}>{t('Cancel')}</Button>
    <Button variant="primary" type="submit" form={id} disabled={path.trim() === ''}>
      {#if opening.busy}<Spinner />{/if}
      {t('verb|Open')}
    </Button>
  {/snippet}
</Dialog>
