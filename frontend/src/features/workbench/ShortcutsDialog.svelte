<script lang="ts">
  import { commands, menuNames } from '$lib/commands.svelte';
  import Button from '$lib/ui/Button.svelte';
  import Dialog from '$lib/ui/Dialog.svelte';
  import Keys from '$lib/ui/Keys.svelte';

  const { onclose }: { onclose: () => void } = $props();

  const groups = menuNames
    .map((menu) => ({ menu, list: commands.all.filter((each) => each.menu === menu && each.shortcut) }))
    .filter(({ list }) => list.length > 0);
</script>

<Dialog
  title="Keyboard shortcuts"
  description="To move the focus out of the editor, press Esc and then Tab."
  wide
  {onclose}
>
  <!-- svelte-ignore a11y_no_noninteractive_tabindex (in a low window, the keyboard must be able to scroll it) -->
  <div class="columns-2 gap-8" role="group" aria-label="Shortcuts" tabindex="0">
    {#each groups as { menu, list } (menu)}
      <section aria-label={menu} class="break-inside-avoid pb-3">
        <h3 class="section-title mb-1">{menu}</h3>
        <ul>
          {#each list as { id, title } (id)}
            <li class="flex h-6 items-center justify-between gap-2">{title} <Keys command={id} /></li>
          {/each}
        </ul>
      </section>
    {/each}
  </div>
  {#snippet actions()}
    <Button data-autofocus onclick={onclose}>Close</Button>
  {/snippet}
</Dialog>
