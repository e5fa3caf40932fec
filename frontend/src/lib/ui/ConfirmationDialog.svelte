<script lang="ts">
  import { confirmation } from '../confirmation.svelte';
  import { t } from '../i18n';
  import Button from './Button.svelte';
  import Dialog from './Dialog.svelte';
</script>

{#snippet items()}
  <ul class="bg-sunken rounded-md border px-3 py-2 font-mono text-sm wrap-anywhere">
    {#each confirmation.question?.items ?? [] as item (item)}<li>{item}</li>{/each}
  </ul>
{/snippet}

{#each confirmation.question ? [confirmation.question] : [] as question (question)}
  <Dialog
    title={question.title}
    description={question.detail}
    onclose={() => confirmation.answer()}
    children={question.items?.length ? items : undefined}
  >
    {#snippet actions()}
      <Button variant="quiet" onclick={() => confirmation.answer()}>{t('Cancel')}</Button>
      {#each question.choices as choice (choice)}
        {const suggested = $derived(choice === question.choices.at(-1))}
        <Button
          variant={suggested ? 'primary' : 'secondary'}
          data-autofocus={suggested || undefined}
          onclick={() => confirmation.answer(choice)}
        >
          {choice}
        </Button>
      {/each}
    {/snippet}
  </Dialog>
{/each}
