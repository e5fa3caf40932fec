<script lang="ts">
  import Note from '$lib/ui/Note.svelte';

  interface Props {
    label: string;
    value: string;
    /** One row is an input. */
    rows?: number;
    placeholder?: string;
    problem?: string;
    first?: boolean;
  }

  let { label, value = $bindable(), rows = 1, placeholder, problem, first = false }: Props = $props();

  const id = $props.id();
  const shared = $derived({
    id,
    placeholder,
    'data-autofocus': first || undefined,
    'aria-invalid': problem ? true : undefined,
    'aria-describedby': problem ? `${id}-problem` : undefined,
  });
</script>

<div class="flex flex-col gap-1">
  <label for={id} class="text-sm font-medium">{label}</label>
  {#if rows === 1}
    <input class="field" {...shared} bind:value />
  {:else}
    <textarea class="field h-auto resize-none py-1" {rows} {...shared} bind:value></textarea>
  {/if}
  {#if problem}<Note id="{id}-problem" tone="danger">{problem}</Note>{/if}
</div>
