<script lang="ts">
  import Layers from '@lucide/svelte/icons/layers';
  import Locate from '@lucide/svelte/icons/locate';
  import { inspector } from '$features/context/inspector.svelte';
  import { lastCall } from '$features/session/entries';
  import { session } from '$features/session/session.svelte';
  import { view } from '$features/timeline/view.svelte';
  import type { BlameSpan } from '$lib/backend';
  import { commands } from '$lib/commands.svelte';
  import { formatMoment } from '$lib/format';
  import { t } from '$lib/i18n';
  import { said } from '$lib/i18n/said';
  import Button from '$lib/ui/Button.svelte';
  import Note from '$lib/ui/Note.svelte';

  const { span, onleave }: { span: BlameSpan; onleave: () => void } = $props();

  async function follow(show: (span: BlameSpan) => void): Promise<void> {
    const followed = span;
    onleave();
    await session.show(followed.session);
    show(followed);
  }

  function inTimeline({ step, callId }: BlameSpan): void {
    const { entries, lastId } = session.viewed?.transcript ?? session.transcript;
    const call = lastCall(entries, (each) => each.step === step && each.id === callId);
    view.reveal(call?.resultEventId ?? call?.eventId ?? lastId, session.viewed);
  }

  function inInspector({ step }: BlameSpan): void {
    inspector.go(step);
    inspector.view = 'outline';
    void commands.run('context.open');
  }
</script>

<div class="flex flex-col gap-2">
  <div class="wrap-anywhere">
    <p class="line-clamp-2 font-medium">{said(span.summary)}</p>
    <p class="text-muted truncate text-sm" title={span.title}>
      {t('Step {step} of “{session}”', { step: span.step, session: span.title })}
    </p>
    <p class="text-muted text-sm">{formatMoment(span.time)} · {span.model}</p>
  </div>
  {#if span.uncertain}
    <Note tone="warning">{t('Someone else may have made this change while the command ran.')}</Note>
  {/if}
  {#if span.request}
    <div class="bg-hover rounded-lg px-3 py-2">
      <p class="line-clamp-5 wrap-anywhere whitespace-pre-wrap">
        <span class="text-muted">{t('You:')}</span>
        {span.request}
      </p>
    </div>
  {/if}
  <div class="flex flex-wrap gap-2">
    <Button onclick={() => follow(inTimeline)} {@attach (button) => button.focus()}>
      <Locate size={14} />{t('Show the step')}
    </Button>
    <Button onclick={() => follow(inInspector)}><Layers size={14} />{t('Show its context')}</Button>
  </div>
</div>
