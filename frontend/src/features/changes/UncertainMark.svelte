<script lang="ts">
  import CircleQuestionMark from '@lucide/svelte/icons/circle-question-mark';
  import { t } from '$lib/i18n';
</script>

<span
  class="text-warning relative flex shrink-0 items-center gap-1 text-xs font-medium"
  title={t('You or another program may have made some of these changes.')}
>
  <CircleQuestionMark size={12} />{t('Uncertain')}
</span>
