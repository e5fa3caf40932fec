<script lang="ts">
  import Eye from '@lucide/svelte/icons/eye';
  import WandSparkles from '@lucide/svelte/icons/wand-sparkles';
  import X from '@lucide/svelte/icons/x';
  import { untrack } from 'svelte';
  import { isComposing, isPlainEnter } from '$features/composer/keys';
  import { describeAside } from '$features/session/aside';
  import { settings } from '$features/settings/settings.svelte';
  import ExactText from '$features/timeline/ExactText.svelte';
  import { t } from '$lib/i18n';
  import Button from '$lib/ui/Button.svelte';
  import Dialog from '$lib/ui/Dialog.svelte';
  import IconButton from '$lib/ui/IconButton.svelte';
  import Keys from '$lib/ui/Keys.svelte';
  import Note from '$lib/ui/Note.svelte';
  import Spinner from '$lib/ui/Spinner.svelte';
  import type { Rewrite } from './rewrite.svelte';

  const { rewrite }: { rewrite: Rewrite } = $props();

  let field = $state<HTMLInputElement>();
  let showsRequest = $state(false);

  const { streaming, acceptable, overtaken, aside } = $derived(rewrite);
  const written = $derived(rewrite.instruction.trim() !== '');
  const news = $derived.by(() => {
    if (streaming) return t('Rewriting…');
    const hunks = rewrite.hunks ?? [];
    const added = hunks.reduce((sum, { lines }) => sum + lines.length, 0);
    const removed = hunks.reduce((sum, { from, to }) => sum + to - from, 0);
    return acceptable ? t('Lines: {added} added, {removed} removed', { added, removed }) : '';
  });

  function submit(): void {
    field?.focus();
    if (acceptable && !written) rewrite.accept();
    else void rewrite.ask();
  }

  function onkeydown(event: KeyboardEvent): void {
    // An Escape that ends a composition must not reject.
    if (isComposing(event)) event.stopPropagation();
    if (!isPlainEnter(event) || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    submit();
  }

  $effect(() => {
    if (!rewrite.tabIsOpen) untrack(() => rewrite.close());
  });

  $effect(() => {
    if (!rewrite.wantsFocus || !field) return;
    field.focus({ preventScroll: true });
    // The editor draws the card only once it has scrolled there.
    if (!field.isConnected) requestAnimationFrame(() => field?.focus({ preventScroll: true }));
    rewrite.wantsFocus = false;
  });
</script>

<div class="max-w-xl p-1.5 font-sans text-base">
  <div
    role="group"
    aria-label={t('Rewrite')}
    class="bg-raised border-line-strong has-[input:focus]:border-accent text-ink cursor-default rounded-lg border"
  >
    <div class="flex h-8 items-center gap-2 pr-1 pl-2.5">
      {#if streaming}<Spinner />{:else}<WandSparkles size={14} class="text-accent shrink-0" />{/if}
      <input
        bind:this={field}
        bind:value={rewrite.instruction}
        class="caret-ink h-full min-w-0 flex-1 outline-none"
        aria-label={t('How to rewrite the selection')}
        placeholder={acceptable
          ? t('Enter accepts, or say what to improve')
          : t('How should these lines change?')}
        readonly={streaming}
        {onkeydown}
      />
      <IconButton icon={X} label={t('Close')} onclick={() => rewrite.close()} />
    </div>
    {#if rewrite.problem || overtaken}
      <div class="px-2.5 pb-1">
        <Note tone={rewrite.problem ? 'danger' : 'warning'}>
          {settings.inWords(rewrite.problem) ||
            t('You have changed the same lines since. Rewrite them again, or undo your edit.')}
        </Note>
      </div>
    {/if}
    <div class="flex flex-wrap items-center justify-end gap-1 pr-1 pb-1 pl-2.5">
      <span class="sr-only" role="status">{news}</span>
      <span class="text-muted min-w-16 flex-1 truncate text-xs" title={aside && describeAside(aside)}>
        {aside && !streaming ? describeAside(aside) : settings.value('llm.model')}
      </span>
      {#if streaming}
        <Button variant="quiet" onclick={() => (field?.focus(), rewrite.stop())}>
          {t('Stop')}<Keys command="rewrite.cancel" />
        </Button>
      {:else}
        {#if aside}<IconButton
            icon={Eye}
            label={t('Show the request')}
            onclick={() => (showsRequest = true)}
          />{/if}
        {#if acceptable}
          <Button variant="quiet" onclick={() => rewrite.close()}>
            {t('Reject')}<Keys command="rewrite.cancel" />
          </Button>
        {/if}
        <Button variant="primary" disabled={!written && !acceptable && !overtaken} onclick={submit}>
          {acceptable && !written ? t('Accept') : t('verb|Rewrite')}
        </Button>
      {/if}
    </div>
  </div>
</div>

{#if showsRequest && aside}
  <Dialog
    wide
    title={t('The request, as sent')}
    description={describeAside(aside)}
    onclose={() => (showsRequest = false)}
  >
    <ExactText text={aside.request} label={t('The request, as sent')} />
    {#snippet actions()}<Button onclick={() => (showsRequest = false)}>{t('Close')}</Button>{/snippet}
  </Dialog>
{/if}
