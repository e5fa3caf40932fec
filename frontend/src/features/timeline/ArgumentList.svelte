<script lang="ts">
  import { t } from '$lib/i18n';
  import { fieldsOf } from './arguments';
  import { revealHidden } from './words';

  const { json }: { json: string } = $props();

  const fields = $derived(fieldsOf(json));
</script>

{#if fields.length > 0}
  <dl
    aria-label={t('Arguments')}
    class="bg-sunken grid grid-cols-[fit-content(40%)_minmax(0,1fr)] gap-x-3 gap-y-0.5 rounded-md border px-2.5 py-1.5 font-mono text-sm wrap-anywhere whitespace-pre-wrap"
  >
    {#each fields as [name, value], index (index)}
      <dt class="text-muted">{revealHidden(name)}</dt>
      <dd>{revealHidden(value)}</dd>
    {/each}
  </dl>
{:else}
  <p class="text-muted text-sm">{t('No arguments')}</p>
{/if}
