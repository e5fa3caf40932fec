<script lang="ts">
  import Plus from '@lucide/svelte/icons/plus';
  import X from '@lucide/svelte/icons/x';
  import { tick } from 'svelte';
  import { t } from '$lib/i18n';
  import IconButton from '$lib/ui/IconButton.svelte';
  import Note from '$lib/ui/Note.svelte';
  import InPlace from './InPlace.svelte';

  interface Props {
    lines: string[];
    labelOf: (number: number) => string;
    addLabel: string;
    placeholder: string;
    readonly?: boolean;
    /** The problem of one line, or with no index that of the list. */
    problemAt: (index?: number) => string | undefined;
  }

  let { lines = $bindable(), labelOf, addLabel, placeholder, readonly = false, problemAt }: Props = $props();

  let list: HTMLElement;

  async function focus(index: number): Promise<void> {
    await tick();
    (list.querySelectorAll('textarea')[index] ?? list.querySelector<HTMLElement>('[data-add]'))?.focus();
  }

  function insert(index: number): void {
    lines = lines.toSpliced(index, 0, '');
    void focus(index);
  }

  function remove(index: number): void {
    lines = lines.toSpliced(index, 1);
    void focus(Math.max(index - 1, 0));
  }

  function onkeydown(event: KeyboardEvent, index: number): void {
    if (readonly) return;
    if (event.key === 'Enter' && lines[index]) insert(index + 1);
    if (event.key !== 'Backspace' || lines[index]) return;
    event.preventDefault();
    remove(index);
  }
</script>

<!-- @component A list of sentences. Enter adds one, and Backspace removes an empty one. -->
<div bind:this={list} class="min-w-0">
  {#each lines as line, index (index)}
    <div class="group/line flex items-start gap-2.5">
      <span class="bg-muted mt-2.75 size-1 shrink-0 rounded-full"></span>
      <InPlace
        oneLine
        {readonly}
        {placeholder}
        label={labelOf(index + 1)}
        problem={problemAt(index)}
        bind:value={() => line, (text) => (lines = lines.with(index, text))}
        onkeydown={(event) => onkeydown(event, index)}
      />
      {#if !readonly}
        <IconButton
          icon={X}
          label={t('Remove {name}', { name: labelOf(index + 1) })}
          tabindex={-1}
          class="opacity-0 group-focus-within/line:opacity-100 group-hover/line:opacity-100"
          onclick={() => remove(index)}
        />
      {/if}
    </div>
  {/each}
  {#if !readonly}
    <button
      type="button"
      data-add
      class="text-muted hover:text-ink -ml-1 flex h-6 items-center gap-1 rounded-sm text-sm"
      onclick={() => insert(lines.length)}
    >
      <Plus size={12} />{addLabel}
    </button>
  {/if}
  {#if problemAt()}<Note tone="danger">{problemAt()}</Note>{/if}
</div>
