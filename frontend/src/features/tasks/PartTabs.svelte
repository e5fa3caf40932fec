<script lang="ts">
  import { Tabs } from 'bits-ui';
  import { formatInteger } from '$lib/format';

  interface Props {
    label: string;
    /** An alarm says why the part needs a look. */
    parts: { id: string; title: string; count?: number; alarm?: string }[];
  }

  const { label, parts }: Props = $props();
</script>

<Tabs.List class="flex h-8 shrink-0 gap-4" aria-label={label}>
  {#each parts as { id, title, count, alarm } (id)}
    <Tabs.Trigger
      value={id}
      class="text-muted hover:text-ink data-[state=active]:border-accent data-[state=active]:text-ink -mb-px flex min-w-0 items-center gap-1 border-b border-transparent text-sm font-medium"
    >
      <span class="truncate">{title}</span>
      {#if count}<span class="text-muted text-xs font-normal">{formatInteger(count)}</span>{/if}
      {#if alarm}
        <span role="img" aria-label={alarm} title={alarm} class="bg-danger size-1.5 shrink-0 rounded-full"
        ></span>
      {/if}
    </Tabs.Trigger>
  {/each}
</Tabs.List>
