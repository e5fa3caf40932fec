<script lang="ts">
  import { ContextMenu } from 'bits-ui';
  import type { Snippet } from 'svelte';
  import { commands, isEnabled, keysOf } from '../commands.svelte';

  interface Props {
    label: string;
    /** The ids of commands, with a line between groups. */
    groups: string[][];
    /** Shorter titles, for those that name in the palette what is plain here. */
    titles?: Record<string, string>;
    /** Where the keyboard opens it. */
    anchor: () => Element | null | undefined;
    /** Puts the focus back, before the chosen command runs. */
    onclose: () => void;
    children: Snippet;
  }

  const { label, groups, titles = {}, anchor, onclose, children }: Props = $props();

  let chosen = '';

  function openByKey(event: KeyboardEvent): void {
    if (event.key !== 'ContextMenu' && !(event.key === 'F10' && event.shiftKey)) return;
    const element = anchor();
    if (!element) return;
    event.preventDefault();
    event.stopPropagation();
    const { left, bottom, width } = element.getBoundingClientRect();
    const place = { clientX: left + Math.min(width, 48), clientY: bottom };
    element.dispatchEvent(new MouseEvent('contextmenu', { bubbles: true, cancelable: true, ...place }));
  }

  function afterClose(event: Event): void {
    event.preventDefault();
    onclose();
    if (chosen) void commands.run(chosen);
    chosen = '';
  }
</script>

<!-- @component Gives what is inside it a menu of commands, on a right click, the Menu key or Shift+F10. -->
<ContextMenu.Root>
  <ContextMenu.Trigger class="h-full min-h-0 outline-none" onkeydowncapture={openByKey}>
    {@render children()}
  </ContextMenu.Trigger>
  <ContextMenu.Portal>
    <ContextMenu.Content class="menu" aria-label={label} collisionPadding={8} onCloseAutoFocus={afterClose}>
      {#each groups as group, index (index)}
        {#if index > 0}<ContextMenu.Separator class="-mx-1 my-1 border-t" />{/if}
        {#each group.flatMap((id) => commands.find(id) ?? []) as command (command.id)}
          <ContextMenu.Item
            class="menu-item"
            disabled={!isEnabled(command)}
            onSelect={() => (chosen = command.id)}
          >
            <span class="flex-1 whitespace-nowrap">{titles[command.id] ?? command.title}</span>
            <span class="text-muted pl-6 text-sm">{keysOf(command)}</span>
          </ContextMenu.Item>
        {/each}
      {/each}
    </ContextMenu.Content>
  </ContextMenu.Portal>
</ContextMenu.Root>
