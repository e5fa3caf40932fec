<script lang="ts">
  import Columns2 from '@lucide/svelte/icons/columns-2';
  import Rows2 from '@lucide/svelte/icons/rows-2';
  import { t } from '$lib/i18n';
  import IconButton from '$lib/ui/IconButton.svelte';
  import { diffLayout } from './layout.svelte';

  const layouts = [
    { label: t('diff|Inline'), icon: Rows2, value: 'inline' },
    { label: t('Side by side'), icon: Columns2, value: 'split' },
  ] as const;
</script>

<div class="flex shrink-0 gap-0.5" role="group" aria-label={t('diff|Layout')}>
  {#each layouts as { label, icon, value } (value)}
    <IconButton
      {icon}
      {label}
      class="aria-pressed:bg-selected! aria-pressed:text-ink"
      aria-pressed={diffLayout.value === value}
      onclick={() => (diffLayout.value = value)}
    />
  {/each}
</div>
