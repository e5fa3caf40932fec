<script lang="ts">
  import ChevronLeft from '@lucide/svelte/icons/chevron-left';
  import ChevronRight from '@lucide/svelte/icons/chevron-right';
  import ChevronsRight from '@lucide/svelte/icons/chevrons-right';
  import { formatInteger } from '$lib/format';
  import { t } from '$lib/i18n';
  import IconButton from '$lib/ui/IconButton.svelte';
  import { inspector } from './inspector.svelte';

  const { step, steps, previewing, following } = $derived(inspector);
</script>

<p class="min-w-0 flex-1 truncate font-medium">
  {#if previewing}
    {t('Preview')} <span class="text-muted font-normal">{t('not sent yet')}</span>
  {:else}
    {t('Step {step}', { step: formatInteger(step) })}
    <span class="text-muted font-normal">{t('of {steps, number}', { steps })}</span>
  {/if}
</p>
<IconButton
  icon={ChevronLeft}
  label={t('Previous step')}
  disabled={step <= (previewing ? 0 : 1)}
  onclick={() => inspector.go(previewing ? steps : step - 1)}
/>
<IconButton
  icon={ChevronRight}
  label={t('Next step')}
  disabled={step >= steps}
  onclick={() => inspector.go(step + 1)}
/>
<IconButton
  icon={ChevronsRight}
  label={t('Follow the latest step')}
  disabled={following}
  onclick={() => inspector.go(steps)}
/>
