<script lang="ts">
  import { Menubar } from 'bits-ui';
  import { menuNames } from '$lib/commands.svelte';
  import MenuItems from './MenuItems.svelte';

  let focusBefore: HTMLElement | undefined;
  let chosen: (() => unknown) | undefined;

  function noteFocus({ target }: FocusEvent): void {
    if (target instanceof HTMLElement && !target.closest('[role=menubar], [role=menu]')) focusBefore = target;
  }

  // A command runs once its menu has closed, from where the user was, so the focus goes where it sends it.
  function afterClose(event: Event): void {
    const action = chosen;
    chosen = undefined;
    if (!action) return;
    event.preventDefault();
    focusBefore?.focus();
    action();
  }
</script>

<svelte:document onfocusin={noteFocus} />

<Menubar.Root aria-label="Main menu" class="flex">
  {#each menuNames as menu (menu)}
    <Menubar.Menu value={menu}>
      <Menubar.Trigger class="hover:bg-hover data-[state=open]:bg-hover h-6 rounded-sm px-2">
        {menu}
      </Menubar.Trigger>
      <Menubar.Portal>
        <Menubar.Content class="menu" align="start" sideOffset={4} onCloseAutoFocus={afterClose}>
          <MenuItems {menu} onchoose={(action) => (chosen = action)} />
        </Menubar.Content>
      </Menubar.Portal>
    </Menubar.Menu>
  {/each}
</Menubar.Root>
