<script lang="ts">
  import { feedHere } from '$features/session/here';
  import { openCalls } from '$features/session/transcript';
  import { formatSeconds } from '$lib/format';
  import Spinner from '$lib/ui/Spinner.svelte';
  import { activityOf } from './activity';
  import { secondsSince } from './clock';

  const feed = feedHere();
  const { transcript } = $derived(feed);
</script>

<!-- Its room is always kept, so nothing moves when it comes and goes. -->
<div class="text-muted mx-auto flex h-8 w-full max-w-3xl shrink-0 items-center gap-2 pr-1.5 pl-4 text-sm">
  {#if transcript.runningSince !== undefined && !feed.waiting}
    <span class="flex size-3.5 items-center justify-center">
      {#if openCalls(transcript).length === 0 && transcript.working.length === 0}<Spinner />{/if}
    </span>
    <span class="normal-nums">{activityOf(transcript)}</span>
    <span class="ml-auto text-xs">{formatSeconds(secondsSince(transcript.runningSince))}</span>
  {/if}
</div>
