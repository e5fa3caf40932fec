<script lang="ts">
  import type { Call } from '$features/session/entries';
  import { rich, t } from '$lib/i18n';
  import Phrase from '$lib/i18n/Phrase.svelte';
  import CopyButton from '$lib/markdown/CopyButton.svelte';
  import ExactText from './ExactText.svelte';
  import InspectButton from './InspectButton.svelte';
  import { argumentsOf } from './words';

  const { call }: { call: Call } = $props();

  const written = $derived(
    argumentsOf(call)
      .map(([name, value]) => `${name}: ${value}`)
      .join('\n'),
  );
</script>

{#snippet tool()}<code class="font-mono">{call.name}</code>{/snippet}
{#snippet relay()}<code class="font-mono">call_tool</code>{/snippet}

<div class="pb-1">
  <p class="text-muted truncate text-xs leading-6">
    <Phrase
      parts={call.ofTransom
        ? rich('Transom itself called {tool}', { tool })
        : call.ofSkill
          ? rich('A skill called {tool}', { tool })
          : call.deferred
            ? rich('The model called {tool} through {relay}', { tool, relay })
            : rich('The model called {tool}', { tool })}
    />
  </p>
  {#if written}<ExactText text={written} label={t('Arguments')} />{/if}
  {#if call.result}
    <div class="text-muted mt-1 flex items-center text-xs">
      <span class="flex-1">
        {call.ofTransom ? t('Full result') : t('Full result. The model may see only a pointer or a stub.')}
      </span>
      {#if call.resultEventId && !call.ofTransom}<InspectButton eventId={call.resultEventId} />{/if}
      <CopyButton text={call.result.content} label={t('Copy result')} />
    </div>
    <ExactText text={call.result.content} label={t('Full result')} />
  {/if}
</div>
