<script lang="ts">
  import Ban from '@lucide/svelte/icons/ban';
  import Check from '@lucide/svelte/icons/check';
  import X from '@lucide/svelte/icons/x';
  import CommandBlock from '$features/timeline/CommandBlock.svelte';
  import Line from '$features/timeline/Line.svelte';
  import { view } from '$features/timeline/view.svelte';
  import type { Check as Result } from '$lib/backend';
  import { t } from '$lib/i18n';

  const { key, checks }: { key: string; checks: Result[] } = $props();

  const notRun = { icon: Ban, word: t('check|not run'), color: 'text-muted' };
  const looks = {
    ok: { icon: Check, word: t('check|passed'), color: 'text-success' },
    failed: { icon: X, word: t('check|failed'), color: 'text-danger' },
    denied: notRun,
    cancelled: notRun,
  };
</script>

{#each checks as { command, outcome, output }, index (index)}
  {const own = $derived(`${key} check ${index}`)}
  {const { icon, word, color } = $derived(looks[outcome])}
  <Line {icon} label={command} open={view.isOpen(own)} ontoggle={(open) => view.setOpen(own, open)}>
    <span class={color}>{word}</span>
  </Line>
  {#if view.isOpen(own)}<div class="pb-1.5"><CommandBlock key={own} {command} {output} /></div>{/if}
{/each}
