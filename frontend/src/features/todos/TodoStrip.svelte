<script lang="ts">
  import ChevronRight from '@lucide/svelte/icons/chevron-right';
  import type { Feed } from '$features/session/feed.svelte';
  import { t } from '$lib/i18n';
  import TodoList from './TodoList.svelte';
  import { todos } from './todos.svelte';

  const { feed }: { feed: Feed } = $props();

  const { items, open } = $derived(todos);
  const done = $derived(items.filter(({ status }) => status === 'done').length);
  const inHand = $derived(items.find(({ status }) => status === 'in_progress'));
</script>

{#if items.length > 0 || open}
  <!-- The list opens upwards, so its header stays under the pointer. -->
  <section
    class="bg-chrome flex flex-col-reverse overflow-hidden rounded-lg border"
    aria-label={t('Task list')}
  >
    <button
      type="button"
      class="hover:bg-hover flex h-7 items-center gap-1.5 rounded-md pr-2.5 pl-2 text-sm"
      aria-expanded={open}
      onclick={() => (todos.open = !open)}
    >
      <ChevronRight size={14} class={['text-muted shrink-0', open && '-rotate-90']} />
      <span class="shrink-0 font-medium">
        {items.length > 0 ? t('{done} of {total} done', { done, total: items.length }) : t('Task list')}
      </span>
      <span class="text-muted min-w-0 flex-1 truncate text-left normal-nums">{inHand?.text}</span>
      {#if items.length > 0}
        <span class="bg-line-strong h-1 w-12 shrink-0 overflow-hidden rounded-full">
          <span
            class={['block h-full', done === items.length ? 'bg-success' : 'bg-accent']}
            style:width="{(done * 100) / items.length}%"
          ></span>
        </span>
      {/if}
    </button>
    {#if open}<TodoList {feed} />{/if}
  </section>
{/if}
