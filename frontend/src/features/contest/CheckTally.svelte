<script lang="ts">
  import type { Check } from '$lib/backend';
  import { t } from '$lib/i18n';
  import { passed } from './standing';

  const { checks }: { checks: Check[] } = $props();

  const count = $derived(passed(checks));
  const failing = $derived(checks.some(({ outcome }) => outcome === 'failed'));
</script>

<span class={['whitespace-nowrap', failing ? 'text-danger' : count === checks.length && 'text-success']}>
  {t('{count}/{all} pass', { count, all: checks.length })}
</span>
