<script lang="ts">
  import { ContextMenu } from 'bits-ui';
  import type { Snippet } from 'svelte';
  import { commands, isEnabled, keysOf } from '$lib/commands.svelte';
  import { t } from '$lib/i18n';
  import { editorAround } from './editable';
  import { fieldOf } from './field';
  import { lastFocused } from './focus';
  import { textCommands } from './textCommands';

  /** `extra` names commands to list after those for the selection. */
  const { children, extra = [] }: { children: Snippet; extra?: string[] } = $props();

  const extras = $derived(extra.flatMap((id) => commands.find(id) ?? []));
  const items = $derived([...textCommands.filter(({ group }) => group === 'selection'), ...extras]);

  let chosen = '';

  // A click in the gutter would leave the focus, and so the commands, with some other text.
  function focusClicked({ target }: MouseEvent): void {
    if (target instanceof Element && !fieldOf(target)) editorAround(target)?.focus();
  }

  function afterClose(event: Event): void {
    event.preventDefault();
    const focused = lastFocused();
    (fieldOf(focused) ? focused : editorAround(focused))?.focus();
    if (chosen) void commands.run(chosen);
    chosen = '';
  }
</script>

<!-- @component Gives the code editors inside it a right-click menu. It fills what is left of a column. -->
<ContextMenu.Root>
  <ContextMenu.Trigger class="min-h-0 flex-1 outline-none" oncontextmenucapture={focusClicked}>
    {@render children()}
  </ContextMenu.Trigger>
  <ContextMenu.Portal>
    <ContextMenu.Content
      class="menu"
      aria-label={t('menu|Edit')}
      collisionPadding={8}
      onCloseAutoFocus={afterClose}
    >
      {#each items as command (command.id)}
        {#if command === extras[0]}<ContextMenu.Separator class="my-1 border-t" />{/if}
        <ContextMenu.Item
          class="menu-item"
          disabled={!isEnabled(command)}
          onSelect={() => (chosen = command.id)}
        >
          <span class="flex-1">{command.title}</span>
          <span class="text-muted pl-6 text-sm">{keysOf(command)}</span>
        </ContextMenu.Item>
      {/each}
    </ContextMenu.Content>
  </ContextMenu.Portal>
</ContextMenu.Root>
