<script lang="ts">
  import type { Redaction } from '$lib/backend';
  import { t } from '$lib/i18n';

  interface Props {
    redaction: Redaction;
    deleteCopies: boolean;
    /** The choice has been made. */
    done: boolean;
  }

  let { redaction, deleteCopies = $bindable(), done }: Props = $props();

  const copies = $derived(
    done && deleteCopies
      ? t('The checkpoints’ copies that held it are deleted, for:')
      : t('It is also in the exact copies of these files that checkpoints keep for a rewind:'),
  );
  const others = $derived(redaction.elsewhere.map(({ id, title }) => title || id));
</script>

{#snippet places(reason: string, names: string[], look: string)}
  <p class="text-muted">{reason}</p>
  <ul class={['mt-1 list-disc pl-5 wrap-anywhere', look]}>
    {#each names as name, index (index)}<li>{name}</li>{/each}
  </ul>
{/snippet}

<!-- @component Where a secret stays after a redaction. -->
{#if redaction.checkpointed.length > 0}
  <div class="text-sm">
    {@render places(copies, redaction.checkpointed, 'font-mono')}
    {#if !done}
      <label class="mt-1.5 flex items-center gap-2">
        <input type="checkbox" bind:checked={deleteCopies} />
        {t('Delete those copies too. A rewind can then no longer restore them.')}
      </label>
    {/if}
  </div>
{/if}
{#if redaction.files.length > 0}
  <div class="text-sm">
    {@render places(
      t('It is still in these files, which are left as they are:'),
      redaction.files,
      'font-mono',
    )}
  </div>
{/if}
{#if others.length > 0}
  <div class="text-sm">
    {@render places(t('These other sessions hold it too. Open each and redact it there:'), others, '')}
  </div>
{/if}
