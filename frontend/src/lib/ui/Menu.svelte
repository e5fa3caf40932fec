<script lang="ts" module>
  export interface MenuItem {
    label: string;
    detail?: string;
    /** Set it on every item of a menu that picks one of several. */
    checked?: boolean;
    /** Draws a line above it. */
    apart?: boolean;
    warning?: boolean;
    run: () => unknown;
  }
</script>

<script lang="ts">
  import Check from '@lucide/svelte/icons/check';
  import { DropdownMenu } from 'bits-ui';
  import type { Snippet } from 'svelte';
  import { notices } from '../notices.svelte';

  interface Props {
    /** Begins the button's accessible name. */
    label: string;
    /** What the button shows. */
    trigger: Snippet;
    items: MenuItem[];
  }

  const { label, trigger, items }: Props = $props();

  function choose(item: MenuItem): void {
    Promise.resolve().then(item.run).catch(notices.report);
  }
</script>

<DropdownMenu.Root>
  <DropdownMenu.Trigger
    title={label.replace(/:$/, '')}
    class="text-muted hover:bg-hover hover:text-ink data-[state=open]:bg-hover relative inline-flex h-6 min-w-0 items-center gap-1 rounded-sm px-1.5 text-sm"
  >
    <span class="sr-only">{label}</span>
    {@render trigger()}
  </DropdownMenu.Trigger>
  <DropdownMenu.Portal>
    <DropdownMenu.Content class="menu" aria-label={label} align="start" sideOffset={4} collisionPadding={8}>
      {#each items as item, index (index)}
        {#if item.apart}<DropdownMenu.Separator class="bg-line -mx-1 my-1 h-px" />{/if}
        <DropdownMenu.Item textValue={item.label} onSelect={() => choose(item)}>
          {#snippet child({ props })}
            {const role = $derived(item.checked === undefined ? 'menuitem' : 'menuitemradio')}
            <div {...props} {role} aria-checked={item.checked} class="menu-item py-1">
              <div class="min-w-0 flex-1">
                <div class={['truncate', item.warning && 'text-warning']}>{item.label}</div>
                {#if item.detail}<div class="text-muted text-sm wrap-anywhere">{item.detail}</div>{/if}
              </div>
              {#if item.checked}<Check size={14} class="text-accent shrink-0" />{/if}
            </div>
          {/snippet}
        </DropdownMenu.Item>
      {/each}
    </DropdownMenu.Content>
  </DropdownMenu.Portal>
</DropdownMenu.Root>
