<script lang="ts">
  import { Menubar } from 'bits-ui';
  import { lastFocused } from '$features/editor/focus';
  import { menuNames, menuTitle } from '$lib/commands.svelte';
  import { t } from '$lib/i18n';
  import MenuItems from './MenuItems.svelte';

  let chosen: (() => unknown) | undefined;

  // A command runs once its menu has closed, from where the user was, so the focus goes where it sends it.
  function afterClose(event: Event): void {
    const action = chosen;
    chosen = undefined;
    if (!action) return;
    event.preventDefault();
    lastFocused()?.focus();
    action();
  }
</script>

<Menubar.Root aria-label={t('Main menu')} class="flex">
  {#each menuNames as menu (menu)}
    <Menubar.Menu value={menu}>
      <Menubar.Trigger
        class="hover:bg-hover data-[state=open]:bg-hover h-6 rounded-sm px-2 whitespace-nowrap"
      >
        {menuTitle(menu)}
      </Menubar.Trigger>
      <Menubar.Portal>
        <!-- The guard against selecting would drop the text that is selected for Copy. -->
        <Menubar.Content
          preventOverflowTextSelection={false}
          class="menu"
          align="start"
          sideOffset={4}
          onCloseAutoFocus={afterClose}
        >
          <MenuItems {menu} onchoose={(action) => (chosen = action)} />
        </Menubar.Content>
      </Menubar.Portal>
    </Menubar.Menu>
  {/each}
</Menubar.Root>
