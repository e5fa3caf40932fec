<script lang="ts">
  import { Virtualizer, type VirtualizerHandle } from 'virtua/svelte';
  import { t } from '$lib/i18n';
  import Spinner from '$lib/ui/Spinner.svelte';
  import ChoiceRow from './ChoiceRow.svelte';
  import { type Choice, choicesOf } from './choices';
  import type { Listing } from './listing.svelte';

  interface Props {
    listings: Listing[];
    /** The name of the model in use. */
    current: string;
    onchoose: (choice: Choice) => void;
  }

  const { listings, current, onchoose }: Props = $props();

  const rowPx = 28;
  const id = $props.id();

  let search = $state('');
  let list = $state<VirtualizerHandle>();
  // By name, so that a list that arrives late does not move it.
  let marked = $state('');

  const choices = $derived(choicesOf(listings, search, current));
  const highlighted = $derived(
    Math.max(
      choices.findIndex(({ name }) => name === marked),
      0,
    ),
  );
  const loading = $derived(listings.some(({ loading }) => loading.busy));

  function highlight(wanted: number): void {
    const index = Math.max(Math.min(wanted, choices.length - 1), 0);
    marked = choices[index]?.name ?? '';
    list?.scrollToIndex(index, { align: 'nearest' });
  }

  function onkeydown(event: KeyboardEvent): void {
    if (event.isComposing) return;
    const page = Math.floor((list?.getViewportSize() ?? 0) / rowPx);
    const steps: Record<string, number> = { ArrowDown: 1, ArrowUp: -1, PageDown: page, PageUp: -page };
    const [step, choice] = [steps[event.key], choices[highlighted]];
    if (step !== undefined) highlight(highlighted + step);
    else if (event.key === 'Enter' && choice) onchoose(choice);
    else return;
    event.preventDefault();
  }

  function find(text: string): void {
    [search, marked] = [text, ''];
    list?.scrollTo(0);
  }
</script>

<div class="relative">
  <input
    role="combobox"
    aria-label={t('Search models')}
    aria-autocomplete="list"
    aria-controls={id}
    aria-expanded={choices.length > 0}
    aria-activedescendant={choices[highlighted] && `${id}-${highlighted}`}
    autocomplete="off"
    spellcheck="false"
    placeholder={t('Search by name, profile or ability, or type a model’s id')}
    class="field pr-7"
    data-autofocus
    bind:value={() => search, find}
    {onkeydown}
  />
  {#if loading}
    <span role="status" aria-label={t('Listing models')} class="text-muted absolute top-1.75 right-2 flex">
      <Spinner size={14} />
    </span>
  {/if}
</div>
<div class="flex h-76 min-h-32 flex-col rounded-md border">
  <div
    class="text-muted flex h-6 shrink-0 items-center gap-2 border-b pr-5 pl-7.75 text-xs"
    aria-hidden="true"
  >
    <span class="flex-1">{t('Model')}</span>
    <span class="w-12">{t('Abilities')}</span>
    <span class="w-11 text-right">{t('Window')}</span>
    <span class="w-22 text-right" title={t('US dollars for a million tokens')}>{t('In / out per 1M')}</span>
  </div>
  {#if choices.length > 0}
    <div {id} role="listbox" aria-label={t('Models')} class="min-h-0 flex-1 overflow-y-scroll p-1 text-sm">
      <Virtualizer
        bind:this={list}
        data={choices}
        getKey={({ name }) => name}
        itemSize={rowPx}
        keepMounted={[highlighted]}
      >
        {#snippet children(choice, index)}
          <!-- svelte-ignore a11y_click_events_have_key_events, a11y_interactive_supports_focus (the field has the focus and the keys) -->
          <div
            id="{id}-{index}"
            role="option"
            aria-selected={choice.name === current}
            aria-posinset={index + 1}
            aria-setsize={choices.length}
            class={[
              'flex h-7 cursor-default items-center gap-2 rounded-sm px-1.5',
              index === highlighted ? 'bg-selected' : 'hover:bg-hover',
            ]}
            onclick={() => onchoose(choice)}
          >
            <ChoiceRow {choice} current={choice.name === current} named={listings.length > 1} />
          </div>
        {/snippet}
      </Virtualizer>
    </div>
  {:else}
    <p {id} class="text-muted m-auto p-4 text-center text-sm">
      {t('No model matches. Try fewer words, or type a model’s whole id.')}
    </p>
  {/if}
</div>
