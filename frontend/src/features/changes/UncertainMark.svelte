<script lang="ts">
  import CircleQuestionMark from '@lucide/svelte/icons/circle-question-mark';
  import { t } from '$lib/i18n';

  /** A `brief` one gives up its word in a narrow container. */
  const { brief = false }: { brief?: boolean } = $props();
</script>

<span
  class="text-warning relative flex shrink-0 items-center gap-1 text-xs font-medium"
  title={t('You or another program may have made some of these changes.')}
>
  <CircleQuestionMark size={12} /><span class={[brief && '@max-lg:sr-only']}>{t('Uncertain')}</span>
</span>
