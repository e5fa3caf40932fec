<script lang="ts">
  import ShieldAlert from '@lucide/svelte/icons/shield-alert';
  import ShieldCheck from '@lucide/svelte/icons/shield-check';
  import type { RowProps } from '$features/session/rows';
  import QuietLine from '$features/timeline/QuietLine.svelte';
  import { t } from '$lib/i18n';
  import { openTask } from './open';

  const { event }: RowProps<'task_verified'> = $props();

  const { task, title, verified, failing, unchecked } = $derived(event.data);
</script>

<QuietLine icon={failing > 0 ? ShieldAlert : ShieldCheck} warning={failing > 0}>
  {t('Invariants of “{title}”: {verified} verified, {failing} failing, {unchecked} unchecked.', {
    title,
    verified,
    failing,
    unchecked,
  })}
  <button
    type="button"
    class="text-ink rounded-sm font-medium underline-offset-2 hover:underline"
    onclick={() => openTask(task, 'verification')}
  >
    {t('Show the matrix')}
  </button>
</QuietLine>
