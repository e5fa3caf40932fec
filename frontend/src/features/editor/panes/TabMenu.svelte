<script lang="ts">
  import { ContextMenu } from 'bits-ui';
  import { project } from '$features/project/project.svelte';
  import { writeClipboard } from '$lib/clipboard';
  import { commands } from '$lib/commands.svelte';
  import { t } from '$lib/i18n';
  import { notices } from '$lib/notices.svelte';
  import { tabs, type Tab } from '../tabs.svelte';
  import { canSplit } from './commands';

  const { tab, row }: { tab: Tab; row: Tab[] } = $props();

  interface Item {
    label: string;
    run: () => unknown;
    disabled?: boolean;
  }

  function closing(label: string, list: Tab[]): Item {
    return { label, disabled: list.length === 0, run: () => tabs.closeAll(list) };
  }

  function fullPath(path: string): string {
    const { dir } = project.info;
    const full = /^(\/|[a-z]:\/)/i.test(path) ? path : `${dir}/${path}`;
    return dir.startsWith('/') ? full : full.replaceAll('/', '\\');
  }

  function onTab(command: string): Promise<void> {
    tabs.select(tab);
    return commands.run(command);
  }

  const groups = $derived.by((): Item[][] => {
    const path = tab.file?.path;
    const others = row.filter((each) => each !== tab);
    const saved = row.filter(({ file }) => file && !file.unsaved);
    return [
      [
        closing(t('Close'), [tab]),
        closing(t('Close Others'), others),
        closing(t('Close to the Right'), row.slice(row.indexOf(tab) + 1)),
        closing(t('Close Saved'), saved),
        closing(t('Close All'), row),
      ],
      path
        ? [
            { label: t('Copy Path'), run: () => writeClipboard(fullPath(path)) },
            { label: t('Copy Relative Path'), run: () => writeClipboard(path) },
            { label: t('Reveal in Explorer'), run: () => onTab('explorer.reveal') },
          ]
        : [],
      [{ label: t('Split Editor'), disabled: !canSplit(tab), run: () => onTab('pane.split') }],
    ].filter((group) => group.length > 0);
  });

  let chosen: Item | undefined;

  // Once the menu is gone, so that it does not take the focus back.
  function afterClose(event: Event): void {
    if (!chosen) return;
    event.preventDefault();
    tabs.focus().then(chosen.run).catch(notices.report);
    chosen = undefined;
  }
</script>

<ContextMenu.Portal>
  <ContextMenu.Content class="menu" aria-label={tab.title} collisionPadding={8} onCloseAutoFocus={afterClose}>
    {#each groups as group, index (index)}
      {#if index > 0}<ContextMenu.Separator class="my-1 border-t" />{/if}
      {#each group as item (item.label)}
        <ContextMenu.Item class="menu-item" disabled={item.disabled} onSelect={() => (chosen = item)}>
          {item.label}
        </ContextMenu.Item>
      {/each}
    {/each}
  </ContextMenu.Content>
</ContextMenu.Portal>
