<script lang="ts">
  import CircleQuestionMark from '@lucide/svelte/icons/circle-question-mark';
</script>

<span
  class="text-warning relative flex shrink-0 items-center gap-1 text-xs font-medium"
  title="Someone else may have made this change while a command ran."
>
  <CircleQuestionMark size={12} />Uncertain
</span>
