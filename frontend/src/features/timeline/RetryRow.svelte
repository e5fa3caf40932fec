<script lang="ts">
  import RotateCw from '@lucide/svelte/icons/rotate-cw';
  import type { RetryEntry } from '$features/session/entries';
  import { formatSeconds } from '$lib/format';
  import { t } from '$lib/i18n';
  import { said } from '$lib/i18n/said';
  import { secondsUntil } from './clock';

  const { entry, latest }: { entry: RetryEntry; latest: boolean } = $props();

  const status = $derived.by(() => {
    if (!latest) return t('{n, plural, one {# attempt} other {# attempts}} failed', { n: entry.attempt });
    const seconds = secondsUntil(entry.retryAt);
    const values = { attempt: entry.attempt + 1, most: entry.maxAttempts, time: formatSeconds(seconds) };
    return seconds > 0
      ? t('Trying again in {time} (attempt {attempt} of {most})', values)
      : t('Trying again (attempt {attempt} of {most})', values);
  });
</script>

<div class="text-muted flex gap-2 py-0.5">
  <RotateCw size={14} class={['mt-0.75 shrink-0', latest && 'text-warning']} />
  <div class="min-w-0">
    <p class={[latest && 'text-ink']}>{status}</p>
    <p class="text-sm wrap-anywhere">{said(entry.problem.cause)}</p>
  </div>
</div>
