<script lang="ts">
  import { maxLiveOutput } from '$features/session/calls';
  import CommandBlock from '$features/timeline/CommandBlock.svelte';
  import { onPush } from '$lib/backend';

  const { sessionId, id, command }: { sessionId: string; id?: string; command?: string } = $props();

  let output = $state('');

  $effect(() =>
    onPush('delta', ({ delta }) => {
      if (delta?.session === sessionId && delta.callId?.startsWith(id ?? 'setup_'))
        output = (output + delta.text).slice(-maxLiveOutput);
    }),
  );
</script>

<!-- @component What a set-up prints from now on. -->
{#if command || output}<CommandBlock key={id ?? 'setup'} {command} {output} />{/if}
