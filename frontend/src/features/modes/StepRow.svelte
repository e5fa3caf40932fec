<script lang="ts">
  import type { RowProps } from '$features/session/rows';
  import { t } from '$lib/i18n';

  const { event }: RowProps<'step_begun'> = $props();

  const { number, steps, title, resumed } = $derived(event.data);
</script>

<div class="flex items-start gap-2 pt-3 pb-1">
  <p class="min-w-0 wrap-anywhere">
    <span class="text-muted mr-1 text-sm">
      {resumed
        ? t('Step {number} of {steps}, resumed', { number, steps })
        : t('Step {number} of {steps}', { number, steps })}
    </span>
    <span class="font-medium">{title}</span>
  </p>
  <span class="border-line-strong mt-2.5 min-w-4 flex-1 border-t"></span>
</div>
