<script lang="ts">
  import { tick } from 'svelte';
  import { fieldOf } from '$features/editor/field';
  import { draft } from '$features/session/draft.svelte';
  import { neighbourOf } from '$features/session/history';
  import type { Delivery } from '$lib/backend';
  import { t } from '$lib/i18n';
  import { Completion } from './completion.svelte';
  import CompletionList from './CompletionList.svelte';
  import { isComposing, isPlainEnter } from './keys';
  import Mentions from './Mentions.svelte';

  const { placeholder, onsend }: { placeholder: string; onsend: (delivery: Delivery) => void } = $props();

  const listId = $props.id();
  let field = $state<HTMLTextAreaElement>();
  /** The earlier message that the arrow keys last brought up. */
  let recalled: string | undefined;

  const completion = new Completion({
    replace(from, to, text) {
      field?.focus();
      field?.setSelectionRange(from, to);
      fieldOf(field)?.replaceSelection(text);
    },
    send: () => onsend('steer'),
  });
  const { begun, active } = $derived(completion);

  function noteCaret(): void {
    completion.caret = field?.selectionEnd ?? 0;
  }

  function recall(event: KeyboardEvent): void {
    const { key, altKey, ctrlKey, metaKey, shiftKey } = event;
    if (altKey || ctrlKey || metaKey || shiftKey || isComposing(event)) return;
    // Once the caret has left the end, the arrows move it among the lines.
    if (field?.selectionStart !== draft.text.length) return;
    const message = neighbourOf(draft.text, recalled, key === 'ArrowUp');
    if (message === undefined) return;
    event.preventDefault();
    draft.text = recalled = message;
    completion.dismiss();
  }

  function onkeydown(event: KeyboardEvent): void {
    if (completion.handleKey(event)) return;
    if (event.key === 'ArrowUp' || event.key === 'ArrowDown') recall(event);
    if (!isPlainEnter(event)) return;
    event.preventDefault();
    onsend(event.altKey ? 'queue' : 'steer');
  }

  $effect(() => {
    void [begun?.query, begun?.lines];
    void completion.look();
  });

  $effect(() => {
    if (!draft.wantsFocus) return;
    // The panel may only now be opening.
    void tick().then(() => field?.focus());
    draft.wantsFocus = false;
  });
</script>

<Mentions typing={begun ? draft.text.slice(begun.from, begun.to) : ''} />
{#if active}<CompletionList id={listId} {completion} />{/if}
<!-- An unseen copy of the text gives the field its height. -->
<div class="relative">
  <div
    class="invisible max-h-[35vh] min-h-13 overflow-hidden px-3 pt-2.5 wrap-break-word whitespace-pre-wrap"
    aria-hidden="true"
  >
    {`${draft.text} `}
  </div>
  <textarea
    bind:this={field}
    bind:value={draft.text}
    class="absolute inset-0 size-full resize-none px-3 pt-2.5 outline-none"
    aria-label={t('Message to the agent')}
    aria-autocomplete="list"
    aria-controls={active && listId}
    aria-activedescendant={active && `${listId}-${completion.index}`}
    onfocus={() => {
      noteCaret();
      completion.focused = true;
    }}
    onblur={() => (completion.focused = false)}
    oninput={() => {
      noteCaret();
      completion.reset();
      recalled = undefined;
    }}
    onkeyup={noteCaret}
    onclick={noteCaret}
    {placeholder}
    {onkeydown}></textarea>
</div>
