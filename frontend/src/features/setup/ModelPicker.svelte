<script lang="ts">
  import Check from '@lucide/svelte/icons/check';
  import RefreshCw from '@lucide/svelte/icons/refresh-cw';
  import { settings } from '$features/settings/settings.svelte';
  import { t } from '$lib/i18n';
  import Button from '$lib/ui/Button.svelte';
  import Note from '$lib/ui/Note.svelte';
  import Spinner from '$lib/ui/Spinner.svelte';
  import type { ConnectionForm } from './form.svelte';
  import { describeModel, searchModels } from './models';

  const { form }: { form: ConnectionForm } = $props();

  const id = $props.id();

  const shown = $derived(searchModels(form.models, form.model));
  const chosen = $derived(shown.findIndex((model) => model.id === form.model));
  let highlighted = $derived(shown.length > 0 ? chosen : -1);

  function choose(index: number): void {
    form.choose(shown[index]?.id ?? form.model);
  }

  function onkeydown(event: KeyboardEvent): void {
    if (event.key === 'ArrowDown') highlighted = Math.min(highlighted + 1, shown.length - 1);
    else if (event.key === 'ArrowUp') highlighted = Math.max(highlighted - 1, -1);
    else if (event.key === 'Enter' && shown.length > 0 && (chosen < 0 || highlighted !== chosen))
      choose(Math.max(highlighted, 0));
    else return;
    event.preventDefault();
  }

  $effect(() => document.getElementById(`${id}-${highlighted}`)?.scrollIntoView({ block: 'nearest' }));
</script>

<div class="flex flex-col gap-1">
  <label for={id} class="font-medium">{t('Model')}</label>
  <div class="flex gap-2">
    <input
      {id}
      role="combobox"
      aria-autocomplete="list"
      aria-controls="{id}-list"
      aria-expanded={shown.length > 0}
      aria-activedescendant={shown[highlighted] && `${id}-${highlighted}`}
      autocomplete="off"
      spellcheck="false"
      placeholder={form.models.length > 0 ? t('Search, or type a model’s name') : t('Type a model’s name')}
      class="field"
      bind:value={() => form.model, (typed) => form.choose(typed)}
      {onkeydown}
    />
    <Button disabled={form.connection.baseUrl === ''} onclick={() => form.list()}>
      {#if form.listing.busy}<Spinner size={13} />{:else}<RefreshCw size={13} />{/if}
      {t('List models')}
    </Button>
  </div>
  {#if shown.length > 0}
    <ul
      id="{id}-list"
      role="listbox"
      aria-label={t('Models')}
      class="max-h-40 overflow-y-auto rounded-md border p-1 text-sm"
    >
      {#each shown as model, index (index)}
        <!-- svelte-ignore a11y_click_events_have_key_events (the field has the focus and the keys) -->
        <li
          id="{id}-{index}"
          role="option"
          aria-selected={index === chosen}
          title={model.name}
          class={[
            'flex h-7 cursor-default items-center gap-2 rounded-sm px-1.5',
            index === highlighted ? 'bg-selected' : 'hover:bg-hover',
          ]}
          onclick={() => choose(index)}
        >
          <Check size={13} class={['text-accent shrink-0', index !== chosen && 'invisible']} />
          <span class="flex-1 truncate">{model.id}</span>
          <span class="text-muted shrink-0 text-xs">{describeModel(model)}</span>
        </li>
      {/each}
    </ul>
    {#if shown.some(({ inputPrice }) => inputPrice > 0)}
      <p class="text-muted text-xs">{t('Prices are for a million tokens.')}</p>
    {/if}
  {:else if form.listing.problem}
    <Note tone="warning">
      {settings.inWords(form.listing.problem)}
      {t('You can still type a model’s name.')}
    </Note>
  {:else if form.models.length > 0 || form.listing.succeeded}
    <p class="text-muted text-sm">{t('No listed model matches. The name is used as you type it.')}</p>
  {/if}
</div>
