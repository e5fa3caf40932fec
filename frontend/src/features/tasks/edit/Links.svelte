<script lang="ts">
  import Plus from '@lucide/svelte/icons/plus';
  import Menu from '$lib/ui/Menu.svelte';
  import Note from '$lib/ui/Note.svelte';
  import Chip from './Chip.svelte';

  interface Props {
    ids: string[];
    /** All that may be chosen. */
    options: { id: string; name: string }[];
    addLabel: string;
    readonly?: boolean;
    problemAt?: (index?: number) => string | undefined;
  }

  let { ids = $bindable(), options, addLabel, readonly = false, problemAt }: Props = $props();

  const free = $derived(options.filter(({ id }) => !ids.includes(id)));
  const problems = $derived(
    new Set([problemAt?.(), ...ids.map((_, index) => problemAt?.(index))].filter(Boolean)),
  );
</script>

<!-- @component The things that something depends on. -->
<div class="min-w-0">
  <div class="flex min-h-6 flex-wrap items-center gap-1">
    {#each ids as id, index (index)}
      <Chip
        text={options.find((option) => option.id === id)?.name ?? id}
        invalid={Boolean(problemAt?.(index))}
        onremove={readonly ? undefined : () => (ids = ids.toSpliced(index, 1))}
      />
    {/each}
    {#if !readonly && free.length > 0}
      <div class="flex first:-ml-2">
        <Menu
          label={addLabel}
          items={free.map(({ id, name }) => ({ label: name, run: () => (ids = [...ids, id]) }))}
        >
          {#snippet trigger()}
            <Plus size={12} />{#if ids.length === 0}<span aria-hidden="true">{addLabel}</span>{/if}
          {/snippet}
        </Menu>
      </div>
    {/if}
  </div>
  {#each problems as problem (problem)}<Note tone="danger">{problem}</Note>{/each}
</div>
