<script lang="ts">
  import type { SvelteSet } from 'svelte/reactivity';
  import Badge from '$features/context/Badge.svelte';
  import { revealHidden } from '$features/timeline/words';
  import type { ReportedTool } from '$lib/backend';
  import { formatDuration, formatInteger, formatShare } from '$lib/format';
  import { t } from '$lib/i18n';
  import PermissionMenu from './PermissionMenu.svelte';

  interface Props {
    tool: ReportedTool;
    /** The tools whose descriptions are shown whole. */
    opened: SvelteSet<string>;
    withServer: boolean;
  }

  const { tool, opened, withServer }: Props = $props();

  const { name, original, server, calls } = $derived(tool);
  const open = $derived(opened.has(name));
  const figures = $derived([
    { title: t('Tokens'), value: formatInteger(tool.tokens) },
    { title: t('Calls'), value: calls > 0 && formatInteger(calls) },
    { title: t('Success'), value: calls > 0 && formatShare(tool.successes, calls) },
    { title: t('Mean'), value: calls > 0 && formatDuration(tool.meanMs) },
  ]);
</script>

<article
  aria-label={original}
  class="hover:bg-hover flex items-start gap-x-2 border-b py-1.5 pr-1 pl-3 text-sm @max-xl:flex-wrap @max-xl:pr-3"
>
  <button
    type="button"
    aria-expanded={open}
    class="min-w-0 flex-1 rounded-sm text-left @max-xl:basis-full"
    onclick={() => opened.delete(name) || opened.add(name)}
  >
    <span class="flex min-h-6 flex-wrap items-center gap-x-1.5">
      <span class="font-mono font-medium wrap-anywhere">{revealHidden(original)}</span>
      {#if withServer && server}<span class="text-muted">{server}</span>{/if}
      {#if tool.native}<Badge
          strong
          text={t('Always sent')}
          title={t('It is in every request. The others are found by search.')}
        />{/if}
      {#if tool.readOnly}<Badge text={t('tool|Read-only')} />{/if}
      {#if tool.destructive}
        <span class="border-warning text-warning rounded-sm border px-1 text-xs">{t('Destructive')}</span>
      {/if}
    </span>
    <span
      class={['text-muted normal-nums wrap-anywhere', open ? 'block whitespace-pre-wrap' : 'block truncate']}
    >
      {revealHidden(open ? tool.description : tool.description.slice(0, 300))}
    </span>
    {#if open && server}<code class="text-muted mt-1 block font-mono text-xs wrap-anywhere">{name}</code>{/if}
  </button>
  <dl class="flex flex-wrap gap-x-2 leading-6 @max-xl:flex-1 @max-xl:gap-x-3 @max-xl:text-xs/6">
    {#each figures as { title, value } (title)}
      <div
        class={['flex justify-end gap-1 whitespace-nowrap @xl:w-12', !value && 'text-muted @max-xl:hidden']}
      >
        <dt class="text-muted @xl:sr-only">{title}</dt>
        <dd>{value || '–'}</dd>
      </div>
    {/each}
  </dl>
  <div class="flex shrink-0 pl-2 @xl:w-32">
    {#if server}
      <PermissionMenu
        {server}
        rule={name}
        destructive={tool.destructive}
        label={t('Permission for {name}:', { name: original })}
      />
    {:else if tool.denied}
      <span class="text-danger px-1.5 leading-6">{t('Denied')}</span>
    {/if}
  </div>
</article>
