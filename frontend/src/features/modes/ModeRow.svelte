<script lang="ts">
  import type { RowProps } from '$features/session/rows';
  import QuietLine from '$features/timeline/QuietLine.svelte';
  import { said } from '$lib/i18n/said';
  import { modeLooks } from './looks';

  const { event }: RowProps<'mode_changed'> = $props();

  const { icon, entered, about } = $derived(modeLooks[event.data.mode]);
</script>

<QuietLine {icon}>
  <span class="font-medium">{entered}</span> · {event.data.notice ? said(event.data.notice) : about}
</QuietLine>
