<script lang="ts">
  import { session } from '$features/session/session.svelte';
  import { openCalls } from '$features/session/transcript';
  import { formatSeconds } from '$lib/format';
  import { t } from '$lib/i18n';
  import Spinner from '$lib/ui/Spinner.svelte';
  import { secondsSince } from './clock';

  const preparing = new Map([
    ['file_write', t('Writing a file')],
    ['file_patch', t('Writing an edit')],
    ['apply_patch', t('Writing an edit')],
    ['notebook_edit', t('Writing an edit')],
    ['shell', t('Writing a command')],
  ]);

  const { transcript } = $derived(session);
  const activity = $derived.by(() => {
    if (transcript.summarising) return t('Summarising the history');
    if (transcript.writing) return preparing.get(transcript.writing) ?? t('Working');
    const last = transcript.entries.at(-1);
    if (last?.kind === 'reply' && !last.finish) return last.text ? t('Writing') : t('Thinking');
    return transcript.attemptId === undefined ? t('Working') : t('Waiting for the model');
  });
</script>

<!-- Its room is always kept, so nothing moves when it comes and goes. -->
<div class="text-muted mx-auto flex h-8 w-full max-w-3xl shrink-0 items-center gap-2 pr-1.5 pl-4 text-sm">
  {#if transcript.runningSince !== undefined && !session.feed?.waiting}
    <span class="flex size-3.5 items-center justify-center">
      {#if openCalls(transcript).length === 0}<Spinner />{/if}
    </span>
    <span>{activity}</span>
    <span class="ml-auto text-xs">{formatSeconds(secondsSince(transcript.runningSince))}</span>
  {/if}
</div>
