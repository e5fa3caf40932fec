<script lang="ts">
  import CircleX from '@lucide/svelte/icons/circle-x';
  import { feedHere } from '$features/session/here';
  import { openFileOf } from '$features/worktree/files';
  import type { Display } from '$lib/backend';
  import { t } from '$lib/i18n';

  const { display }: { display: Display } = $props();

  const feed = feedHere();
  const shownAtMost = 3;
  const { errors = [], moreErrors = 0 } = $derived(display);
</script>

<!-- @component For the timeline: the errors that an edit caused, as the agent was told. -->
<div class="text-sm">
  <p class="text-danger flex h-6 items-center gap-1.5 font-medium">
    <CircleX size={13} class="shrink-0" />
    {t('This edit caused {n, plural, one {# error} other {# errors}}', { n: errors.length + moreErrors })}
  </p>
  {#each errors.slice(0, shownAtMost) as { path, line, column, message }, index (index)}
    <button
      type="button"
      class="text-muted hover:bg-hover block h-6 w-full truncate rounded-sm pl-5 text-left"
      title={message}
      onclick={() => openFileOf(feed, path, line, { column })}
    >
      <span class="text-ink">{path}:{line}</span>
      {message}
    </button>
  {/each}
</div>
