<script lang="ts">
  import Webhook from '@lucide/svelte/icons/webhook';
  import FileLink from '$features/extensions/FileLink.svelte';
  import { draft } from '$features/session/draft.svelte';
  import type { HookEntry } from '$features/session/entries';
  import { feedHere } from '$features/session/here';
  import { formatDuration } from '$lib/format';
  import { t } from '$lib/i18n';
  import { said } from '$lib/i18n/said';
  import Button from '$lib/ui/Button.svelte';
  import ArgumentList from './ArgumentList.svelte';
  import { argumentsInBrief } from './arguments';
  import CommandBlock from './CommandBlock.svelte';
  import ExactText from './ExactText.svelte';
  import { deedOf, hasFailed, occasionOf } from './hooks';
  import Line from './Line.svelte';
  import { view } from './view.svelte';

  const { hook }: { hook: HookEntry } = $props();

  const feed = feedHere();
  const { ran, key } = $derived(hook);
  const open = $derived(view.isOpen(key));
  const deed = $derived(deedOf(ran));
  const label = $derived(deed || t('Hook: {command}', { command: ran.command }));
  const hinders = $derived(ran.decision === 'block' || ran.decision === 'stop');
  const colour = $derived(
    hinders ? 'text-warning font-medium' : hasFailed(ran) ? 'text-danger' : deed && 'text-ink',
  );
  // The run's ending gives the reason for a blocked message.
  const remarks = $derived([(open || !ran.prompt) && said(ran.reason ?? ''), ran.message].filter(Boolean));
  const note = 'text-muted -mb-1 text-xs';
</script>

<Line icon={Webhook} {label} {open} ontoggle={(next) => view.setOpen(key, next)}>
  {#snippet words()}
    <span class={['truncate text-sm', colour]}>
      {label}
    </span>
  {/snippet}
  {#if hasFailed(ran) && hinders}
    <span class="text-danger font-medium">{ran.outcome === 'failed' ? t('Failed') : t('Timed out')}</span>
  {:else if ran.outcome === 'cancelled'}
    <span class="font-medium">{t('Stopped')}</span>
  {/if}
  {formatDuration(ran.durationMs)}
</Line>
{#if open || remarks.length > 0 || ran.arguments || ran.prompt}
  <div class="flex flex-col gap-1.5 pb-1.5 pl-5.5">
    {#each remarks as remark, index (index)}
      <p
        class={['text-muted text-sm normal-nums wrap-anywhere whitespace-pre-wrap', !open && 'line-clamp-4']}
      >
        {remark}
      </p>
    {/each}
    {#if open}
      <p class="text-muted flex min-w-0 items-center gap-2 text-xs whitespace-nowrap">
        <span>{occasionOf(ran.event)}</span>
        {#if ran.exitCode !== undefined}<span>{t('Exit {code}', { code: ran.exitCode })}</span>{/if}
        <FileLink file={ran.file} line={ran.line} class="ml-auto" />
      </p>
      <CommandBlock {key} command={ran.command} output={ran.output} />
      {#if ran.arguments}
        <p class={note}>{t('The new arguments')}</p>
        <ArgumentList json={ran.arguments} />
      {/if}
      {#if ran.context}
        <p class={note}>{t('What the agent was told')}</p>
        <ExactText text={ran.context} label={t('What the agent was told')} />
      {/if}
    {:else if ran.arguments}
      <p class="text-muted truncate font-mono text-xs">{argumentsInBrief(ran.arguments)}</p>
    {/if}
    {#if ran.prompt}
      {const prompt = $derived(ran.prompt)}
      <p class="bg-hover rounded-lg px-3 py-2 normal-nums">
        <span class="line-clamp-6 wrap-anywhere whitespace-pre-wrap">{prompt}</span>
      </p>
      {#if !feed.parent}<Button class="w-fit" onclick={() => draft.takeBack(prompt)}>
          {t('Put it back in the composer')}
        </Button>{/if}
    {/if}
  </div>
{/if}
