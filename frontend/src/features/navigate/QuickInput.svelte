<script lang="ts">
  import { t } from '$lib/i18n';
  import Spinner from '$lib/ui/Spinner.svelte';
  import ChoiceRow from './ChoiceRow.svelte';
  import { prefixedModes, quick } from './quick.svelte';

  const pageRows = 10;
  /** Only the rows down to a little past those seen are drawn, which keeps a keystroke cheap. */
  const spareRows = 14;
  const id = $props.id();

  const { choices, note } = $derived(quick.listing);
  let seenRows = $derived.by(() => {
    void choices;
    return 0;
  });
  const drawn = $derived(choices.slice(0, Math.max(seenRows, quick.index) + spareRows));

  $effect(() => {
    void choices;
    document.getElementById(`${id}-${quick.index}`)?.scrollIntoView({ block: 'nearest' });
  });

  function onscroll({ currentTarget }: { currentTarget: HTMLElement }): void {
    const { scrollTop, clientHeight, scrollHeight } = currentTarget;
    if (scrollTop > 0) seenRows = Math.ceil(((scrollTop + clientHeight) / scrollHeight) * drawn.length);
  }

  function onkeydown(event: KeyboardEvent): void {
    // WebKit ends a composition before the Enter that confirms it, which only its key code gives away.
    if (event.isComposing || event.keyCode === 229) return;
    const actions: Partial<Record<string, () => void>> = {
      ArrowDown: () => quick.step(1),
      ArrowUp: () => quick.step(-1),
      PageDown: () => quick.select(quick.index + pageRows),
      PageUp: () => quick.select(quick.index - pageRows),
      Enter: () => quick.acceptSelected(),
      Escape: () => quick.cancel(),
      Tab: () => quick.step(event.shiftKey ? -1 : 1),
    };
    const action = actions[event.code === 'Tab' ? 'Tab' : event.key];
    if (!action) return;
    event.preventDefault();
    event.stopPropagation();
    action();
  }

  function takeFocus(field: HTMLInputElement): void {
    field.focus();
    field.setSelectionRange(field.value.length, field.value.length);
  }
</script>

<!-- svelte-ignore a11y_interactive_supports_focus (its field has the focus) -->
<div
  role="dialog"
  data-keeps-focus
  aria-label={quick.mode.name}
  class="bg-raised shadow-popup fixed top-10 left-1/2 z-40 flex max-h-[calc(100vh-80px)] w-150 max-w-[calc(100vw-32px)] -translate-x-1/2 flex-col rounded-lg border normal-nums"
  onmousedown={(event) => event.target instanceof HTMLInputElement || event.preventDefault()}
>
  <div class="flex shrink-0 items-center gap-2 border-b px-3">
    <input
      role="combobox"
      aria-label={quick.mode.name}
      aria-expanded={choices.length > 0}
      aria-controls="{id}-list"
      aria-autocomplete="list"
      aria-activedescendant={choices.length > 0 ? `${id}-${quick.index}` : undefined}
      placeholder={t('Type a file’s name')}
      spellcheck="false"
      autocomplete="off"
      class="h-10 min-w-0 flex-1 outline-none"
      bind:value={() => quick.text, (text) => quick.type(text)}
      onblur={() => quick.close()}
      {onkeydown}
      onkeyup={({ key }) => (key === 'Control' || key === 'Meta') && quick.releaseModifier()}
      {@attach takeFocus}
    />
    {#if quick.waiting && quick.mode.prefix}<span class="text-muted"><Spinner /></span>{/if}
    {#if quick.text}<span class="text-muted shrink-0 text-xs select-none">{quick.mode.name}</span>{/if}
  </div>
  <div
    id="{id}-list"
    role="listbox"
    aria-label={quick.mode.name}
    hidden={choices.length === 0}
    class="max-h-86 min-h-0 scroll-py-1 overflow-y-auto p-1 select-none"
    {onscroll}
  >
    {#each drawn as choice, index (index)}
      <ChoiceRow
        id="{id}-{index}"
        {choice}
        {index}
        total={choices.length}
        selected={index === quick.index}
        onclick={() => quick.accept(choice)}
      />
    {/each}
  </div>
  <div role="status" class="text-muted shrink-0 text-sm">
    {#if note}<p class={['px-3 py-2.5 wrap-anywhere', choices.length > 0 && 'border-t']}>{note}</p>{/if}
  </div>
  {#if !quick.text}
    <p class="text-muted flex shrink-0 flex-wrap gap-x-4 gap-y-1 border-t px-3 py-2 text-xs select-none">
      {#each prefixedModes as { prefix, name } (prefix)}
        <span><kbd class="text-ink mr-1 font-mono">{prefix}</kbd> {name}</span>
      {/each}
    </p>
  {/if}
</div>
