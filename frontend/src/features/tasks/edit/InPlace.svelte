<script lang="ts">
  import type { ClassValue, HTMLTextareaAttributes } from 'svelte/elements';
  import { isComposing } from '$features/composer/keys';
  import Note from '$lib/ui/Note.svelte';

  interface Props extends HTMLTextareaAttributes {
    value: string;
    label: string;
    /** It wraps, but takes no line break. */
    oneLine?: boolean;
    problem?: string;
    class?: ClassValue;
  }

  let { value = $bindable(), label, oneLine, problem, class: extra, onkeydown, ...rest }: Props = $props();

  const id = $props.id();
  const box = 'rounded-md border px-1.5 py-0.5 wrap-anywhere whitespace-pre-wrap';

  const keydown: Props['onkeydown'] = (event) => {
    if (isComposing(event)) return;
    onkeydown?.(event);
    if (oneLine && event.key === 'Enter' && !event.ctrlKey && !event.metaKey) event.preventDefault();
  };
</script>

<!-- @component Text that reads as text, and is a field to whoever reaches for it. -->
<div class="min-w-0 flex-1">
  <div class={['relative -mx-1.5 normal-nums', extra]}>
    <!-- An unseen copy of the text gives the field its height. -->
    <div class={['invisible', box]} aria-hidden="true">{`${value || (rest.placeholder ?? '')} `}</div>
    <textarea
      rows="1"
      aria-label={label}
      aria-invalid={problem ? true : undefined}
      aria-describedby={problem ? id : undefined}
      class={[
        'aria-invalid:border-danger aria-invalid:outline-danger absolute inset-0 size-full resize-none overflow-hidden border-transparent focus-visible:outline-1',
        !rest.readonly && 'hover:border-line-strong focus:bg-raised',
        box,
      ]}
      bind:value={() => value, (text) => (value = oneLine ? text.replace(/\s*\n\s*/g, ' ') : text)}
      onkeydown={keydown}
      {...rest}></textarea>
  </div>
  {#if problem}<div class="pt-0.5"><Note {id} tone="danger">{problem}</Note></div>{/if}
</div>
