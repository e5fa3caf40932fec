<script lang="ts">
  import FolderOpen from '@lucide/svelte/icons/folder-open';
  import Lock from '@lucide/svelte/icons/lock';
  import Plus from '@lucide/svelte/icons/plus';
  import X from '@lucide/svelte/icons/x';
  import { isPlainEnter } from '$features/composer/keys';
  import { revealHidden } from '$features/timeline/words';
  import { Attempt } from '$lib/attempt.svelte';
  import { backend, isDesktop, type Layer, type Setting } from '$lib/backend';
  import { t } from '$lib/i18n';
  import { said } from '$lib/i18n/said';
  import IconButton from '$lib/ui/IconButton.svelte';
  import Note from '$lib/ui/Note.svelte';
  import { layerNames, layerWord } from './layers';
  import { itemsOf, type ListItem } from './lists';
  import { settings } from './settings.svelte';

  const { setting, layer }: { setting: Setting; layer: Layer } = $props();

  const id = $props.id();
  const saving = new Attempt();
  let draft = $state('');
  let field = $state<HTMLElement>();

  const items = $derived(itemsOf(setting));
  const ofFolders = $derived(['permission.folders', 'sandbox.writable'].includes(setting.key));

  async function add(): Promise<void> {
    const typed = draft;
    const text = typed.trim();
    if (!text) return;
    await saving.run(() =>
      settings.changeList(layer, setting.key, (old) => (old.includes(text) ? old : [...old, text])),
    );
    if (saving.succeeded && draft === typed) draft = '';
  }

  async function pickFolder(): Promise<void> {
    const dir = await saving.run(() => backend.window.PickFolder());
    if (!dir) return;
    draft = dir;
    await add();
  }

  async function remove(event: MouseEvent, item: ListItem): Promise<void> {
    // The second click of a double click would remove the item that moved up.
    if (event.detail > 1) return;
    field?.focus({ preventScroll: true });
    await saving.run(() =>
      settings.changeList(item.layer, setting.key, (old) => old.filter((text) => text !== item.text)),
    );
  }
</script>

<div role="group" aria-label={setting.key} class="flex flex-col gap-1.5">
  <div>
    <label for={id} title={setting.key} class="flex min-h-6 items-center font-medium">
      {said(setting.title)}
    </label>
    <p id="{id}-about" class="text-muted text-sm wrap-anywhere">{said(setting.description)}</p>
  </div>
  <div class="flex items-center gap-1">
    <input
      {id}
      bind:this={field}
      bind:value={draft}
      aria-invalid={saving.problem !== ''}
      aria-describedby="{id}-about"
      autocomplete="off"
      spellcheck="false"
      placeholder={t('Add to the {layer} layer', { layer: layerWord(layer) })}
      class="field"
      oninput={() => saving.problem && saving.reset()}
      onkeydown={(event) => isPlainEnter(event) && add()}
    />
    {#if ofFolders && isDesktop}<IconButton
        icon={FolderOpen}
        label={t('Choose a folder')}
        onclick={pickFolder}
      />{/if}
    <IconButton icon={Plus} label={t('Add')} disabled={draft.trim() === ''} onclick={add} />
  </div>
  {#if saving.problem}<Note tone="danger">{settings.inWords(saving.problem)}</Note>{/if}
  {#if items.length > 0}
    <ul class="bg-surface divide-y rounded-md border">
      {#each items as item, index (index)}
        <li class="flex items-start gap-1 py-0.5 pr-0.5 pl-2">
          <code class="min-w-0 flex-1 py-1 font-mono text-xs wrap-anywhere">
            {revealHidden(item.text)}
          </code>
          <span class="text-muted max-w-1/2 shrink-0 py-1 text-right text-xs">
            {item.unused
              ? t('{layer}, not in use', { layer: layerNames[item.layer] })
              : layerNames[item.layer]}
          </span>
          {#if item.removable}
            <IconButton
              icon={X}
              label={t('Remove {name}', { name: item.text })}
              onclick={(event) => remove(event, item)}
            />
          {:else}
            {const origin = $derived(
              item.source ? t('Set by {source}', { source: said(item.source) }) : t('Built in'),
            )}
            <span
              role="img"
              aria-label={origin}
              title={origin}
              class="text-muted grid size-6 shrink-0 place-items-center"
            >
              <Lock size={12} />
            </span>
          {/if}
        </li>
      {/each}
    </ul>
  {/if}
</div>
