<script lang="ts">
  import { commands, keysOf, menuNames, menuTitle } from '$lib/commands.svelte';
  import { matchesAllWords } from '$lib/filter';
  import { t } from '$lib/i18n';
  import Button from '$lib/ui/Button.svelte';
  import Dialog from '$lib/ui/Dialog.svelte';
  import ShortcutRow from './ShortcutRow.svelte';

  const { onclose }: { onclose: () => void } = $props();

  let filter = $state('');

  const found = $derived(
    commands.all.filter((each) => matchesAllWords(filter, each.title, each.id, keysOf(each))),
  );
  const groups = $derived(
    [...menuNames, undefined]
      .map((menu) => ({
        title: menu ? menuTitle(menu) : t('Other commands'),
        list: found.filter((each) => each.menu === menu),
      }))
      .filter(({ list }) => list.length > 0),
  );
</script>

<Dialog
  title={t('Keyboard shortcuts')}
  description={t(
    'Choose a shortcut to change it. To move the focus out of the editor, press Esc and then Tab.',
  )}
  wide
  {onclose}
>
  <input
    type="search"
    class="field shrink-0"
    aria-label={t('Filter shortcuts')}
    placeholder={t('Filter by command or key')}
    data-autofocus
    bind:value={filter}
  />
  <div class="-mx-2 flex h-100 flex-col gap-3 overflow-y-auto">
    {#each groups as { title, list } (title)}
      <section aria-label={title}>
        <h3 class="section-title mb-1 px-2">{title}</h3>
        <ul>
          {#each list as command (command.id)}<ShortcutRow {command} />{/each}
        </ul>
      </section>
    {:else}
      <p class="text-muted m-auto">{t('No command fits the filter.')}</p>
    {/each}
  </div>
  {#snippet actions()}
    <Button onclick={onclose}>{t('Close')}</Button>
  {/snippet}
</Dialog>
