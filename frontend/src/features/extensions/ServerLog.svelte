<script lang="ts">
  import ScrollText from '@lucide/svelte/icons/scroll-text';
  import { ansiLines } from '$features/timeline/ansi';
  import { backend } from '$lib/backend';
  import { language, t } from '$lib/i18n';
  import { said } from '$lib/i18n/said';
  import CopyButton from '$lib/markdown/CopyButton.svelte';
  import Spans from '$lib/markdown/Spans.svelte';
  import EmptyState from '$lib/ui/EmptyState.svelte';
  import { Listing } from './listings.svelte';

  const { name }: { name: string } = $props();

  /** A talkative server would flood the page if each line were pushed. */
  const pollMs = 1000;
  const clock = new Intl.DateTimeFormat(language, { timeStyle: 'medium', hourCycle: 'h23' });
  const log = new Listing(() => backend.extensions.Log(name), ['extensions']);
  const lines = $derived(log.value ?? []);
  let following = true;

  log.follow();
  $effect(() => {
    const timer = setInterval(log.refresh, pollMs);
    return () => clearInterval(timer);
  });

  function keepAtEnd(box: HTMLElement): void {
    if (lines.length > 0 && following) box.scrollTop = box.scrollHeight;
  }
</script>

{#if lines.length > 0}
  <div class="relative h-full">
    <!-- svelte-ignore a11y_no_noninteractive_tabindex (the keyboard must be able to scroll it) -->
    <div
      role="log"
      aria-label={t('Log')}
      tabindex="0"
      class="h-full overflow-y-auto py-2 pr-8 pl-3 font-mono text-xs/4.5 -outline-offset-2"
      onscroll={({ currentTarget: box }) =>
        (following = box.scrollHeight - box.scrollTop - box.clientHeight < 8)}
      {@attach keepAtEnd}
    >
      {#each lines as line, index (index)}
        {const text = $derived(line.text)}
        {const time = $derived(line.time)}
        <div class="flex gap-3">
          <time class="text-muted shrink-0" datetime={time}>{clock.format(new Date(time))}</time>
          <div class={['min-w-0 wrap-anywhere whitespace-pre-wrap', line.own && 'text-accent']}>
            {#each ansiLines(line.own ? said(text) : text) as spans, row (row)}<div>
                <Spans {spans} />
              </div>{/each}
          </div>
        </div>
      {/each}
    </div>
    <div class="absolute top-1 right-3">
      <CopyButton text={lines.map(({ text }) => text).join('\n')} label={t('Copy the log')} />
    </div>
  </div>
{:else if log.value || log.failure}
  <EmptyState
    icon={ScrollText}
    title={t('The log is empty')}
    detail={log.failure || t('What the server prints and reports shows here.')}
  />
{/if}
