<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import { t } from '$lib/i18n';

  interface Props {
    text: string;
    /** What a click does, or the whole of a shortened text. */
    title?: string;
    code?: boolean;
    invalid?: boolean;
    onclick?: () => unknown;
    onremove?: () => void;
  }

  const { text, title = text, code = false, invalid = false, onclick, onremove }: Props = $props();
</script>

<span
  class={[
    'inline-flex h-5.5 max-w-full min-w-0 items-center rounded-sm border',
    code ? 'font-mono text-xs' : 'text-sm',
    invalid ? 'border-danger text-danger' : 'bg-hover border-transparent',
  ]}
>
  {#if onclick}
    <button type="button" class="hover:text-accent truncate rounded-sm px-1.5" {title} {onclick}>
      {text}
    </button>
  {:else}
    <span class="truncate px-1.5" {title}>{text}</span>
  {/if}
  {#if onremove}
    <button
      type="button"
      aria-label={t('Remove {name}', { name: text })}
      class="text-muted hover:text-ink -ml-1 grid h-full w-4.5 shrink-0 place-items-center rounded-sm"
      onclick={onremove}
    >
      <X size={11} />
    </button>
  {/if}
</span>
