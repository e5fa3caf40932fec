<script lang="ts">
  import Check from '@lucide/svelte/icons/check';
  import ChevronsUpDown from '@lucide/svelte/icons/chevrons-up-down';
  import { Select } from 'bits-ui';

  interface Props extends Pick<Select.TriggerProps, 'id' | 'disabled' | 'aria-invalid' | 'aria-describedby'> {
    label: string;
    value: string;
    /** A plain text is its own label. */
    items: (string | { value: string; label: string })[];
    onpick: (value: string) => void;
    /** Takes the focus when its dialog opens. */
    first?: boolean;
  }

  const { label, value, items: given, onpick, first = false, ...rest }: Props = $props();

  const items = $derived(
    given.map((item) => (typeof item === 'string' ? { value: item, label: item } : item)),
  );
</script>

<!-- @component WebKitGTK draws the list of a native select in the desktop's theme and font, not the window's. -->
<Select.Root type="single" {items} bind:value={() => value, onpick}>
  <Select.Trigger
    {...rest}
    aria-label={label}
    data-autofocus={first || undefined}
    class="field flex items-center justify-between gap-2 disabled:opacity-50"
  >
    <span class="truncate">{items.find((item) => item.value === value)?.label ?? value}</span>
    <ChevronsUpDown size={12} class="text-muted shrink-0" />
  </Select.Trigger>
  <Select.Portal>
    <Select.Content
      aria-label={label}
      class="menu pointer-events-auto max-h-[min(332px,var(--bits-select-content-available-height))] w-(--bits-select-anchor-width) max-w-none min-w-0 text-sm"
      sideOffset={4}
      collisionPadding={8}
    >
      <Select.Viewport>
        {#each items as item (item.value)}
          <Select.Item {...item} class="menu-item justify-between">
            <span class="truncate">{item.label}</span>
            {#if item.value === value}<Check size={14} class="text-accent shrink-0" />{/if}
          </Select.Item>
        {/each}
      </Select.Viewport>
    </Select.Content>
  </Select.Portal>
</Select.Root>
