<script lang="ts">
  import { feedHere } from '$features/session/here';
  import ExactText from '$features/timeline/ExactText.svelte';
  import { openFileOf } from '$features/worktree/files';
  import type { Mention } from '$lib/backend';
  import { t } from '$lib/i18n';
  import Button from '$lib/ui/Button.svelte';
  import Dialog from '$lib/ui/Dialog.svelte';
  import { iconOf, nameOf, remarkOn, shortName } from './words';

  const { mentions }: { mentions: Mention[] } = $props();

  const feed = feedHere();
  let opened = $state.raw<Mention>();
  const close = (): void => (opened = undefined);

  function edit({ path = '', line }: Mention): void {
    close();
    void openFileOf(feed, path, line);
  }
</script>

<ul class="mt-2 flex flex-wrap gap-1">
  {#each mentions as mention, index (index)}
    {const Icon = $derived(iconOf(mention))}
    <li class="max-w-full">
      <button
        type="button"
        class="bg-raised hover:border-line-strong flex h-6 max-w-full items-center gap-1.5 rounded-md border px-1.5 text-sm"
        title={t('Show {name} as it was sent', { name: nameOf(mention) })}
        onclick={() => (opened = mention)}
      >
        <Icon size={13} class="text-muted shrink-0" />
        <span class="truncate">{shortName(mention)}</span>
        {#if remarkOn(mention)}<span class="text-muted shrink-0 text-xs">{remarkOn(mention)}</span>{/if}
      </button>
    </li>
  {/each}
</ul>

{#if opened}
  {const mention = $derived(opened)}
  <Dialog wide title={nameOf(mention)} description={t('As the model got it')} onclose={close}>
    <ExactText text={mention.content} label={nameOf(mention)} />
    {#snippet actions()}
      {#if mention.path && mention.kind !== 'folder'}
        <Button onclick={() => edit(mention)}>{t('Open the file')}</Button>
      {/if}
      <Button onclick={close}>{t('Close')}</Button>
    {/snippet}
  </Dialog>
{/if}
