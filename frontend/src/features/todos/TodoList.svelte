<script lang="ts">
  import Plus from '@lucide/svelte/icons/plus';
  import X from '@lucide/svelte/icons/x';
  import { tick } from 'svelte';
  import { isComposing, isPlainEnter } from '$features/composer/keys';
  import { draft } from '$features/session/draft.svelte';
  import type { Feed } from '$features/session/feed.svelte';
  import { Attempt } from '$lib/attempt.svelte';
  import { backend, type ItemChange, type Todo } from '$lib/backend';
  import { t } from '$lib/i18n';
  import { listOf } from '$lib/i18n/list';
  import IconButton from '$lib/ui/IconButton.svelte';
  import Note from '$lib/ui/Note.svelte';
  import { todos } from './todos.svelte';

  const { feed }: { feed: Feed } = $props();

  const changing = new Attempt();
  const { items } = $derived(todos);
  let text = $state('');
  let field = $state<HTMLInputElement>();

  async function change(...changes: ItemChange[]): Promise<void> {
    await changing.run(() => backend.agent.ChangeTodos(feed.id, changes));
  }

  /** The box shows the log, so it is ticked when the change is stored. */
  function toggle(event: MouseEvent, { id, status }: Todo): void {
    event.preventDefault();
    void change({ id, status: status === 'done' ? 'pending' : 'done' });
  }

  function remove(...gone: Todo[]): void {
    field?.focus();
    void change(...gone.map(({ id }) => ({ id, status: 'removed' as const })));
  }

  async function add(event: KeyboardEvent): Promise<void> {
    const sent = text;
    if (!isPlainEnter(event) || !sent.trim()) return;
    text = '';
    await change({ text: sent });
    if (changing.problem) text ||= sent;
  }

  /** Escape would otherwise stop the run. */
  function foldOnEscape(event: KeyboardEvent): void {
    if (event.key !== 'Escape' || isComposing(event)) return;
    event.preventDefault();
    todos.open = false;
    draft.wantsFocus = true;
  }

  $effect(() => {
    if (!todos.wantsFocus) return;
    void tick().then(() => field?.focus());
    todos.wantsFocus = false;
  });
</script>

<!-- svelte-ignore a11y_no_static_element_interactions (it hears Escape from the controls inside) -->
<div class="border-b py-1" onkeydown={foldOnEscape}>
  <ul class="max-h-[26vh] overflow-y-auto normal-nums">
    {#each items as item (item.id)}
      {const blockers = $derived(todos.blockersOf(item))}
      <li class="group/item hover:bg-hover flex items-start pr-1 pl-2">
        <label class="flex min-w-0 flex-1 gap-1.5 py-0.5">
          <input
            type="checkbox"
            class="mt-0.75 shrink-0"
            checked={item.status === 'done'}
            disabled={feed.elsewhere || blockers.length > 0}
            onclick={(event) => toggle(event, item)}
          />
          <span class="min-w-0 flex-1 wrap-anywhere">
            <span class={[item.status === 'done' && 'text-muted line-through']}>{item.text}</span>
            {#if item.status === 'in_progress'}
              <span class="text-accent ml-1 text-xs font-medium whitespace-nowrap">{t('In progress')}</span>
            {/if}
            {#if blockers.length > 0}
              <span class="text-muted line-clamp-2 text-xs">
                {t('Waits for: {items}', { items: listOf(blockers.map((each) => each.text)) })}
              </span>
            {/if}
          </span>
        </label>
        {#if !feed.elsewhere}
          <IconButton
            icon={X}
            label={t('Remove “{item}”', { item: item.text })}
            class="opacity-0 group-hover/item:opacity-100 focus-visible:opacity-100"
            onclick={() => remove(item)}
          />
        {/if}
      </li>
    {/each}
  </ul>
  {#if !feed.elsewhere}
    <div class="flex h-6.5 items-center gap-1.5 px-2">
      <Plus size={14} class="text-muted shrink-0" />
      <input
        bind:this={field}
        bind:value={text}
        class="focus:border-accent h-6 min-w-0 flex-1 border-b border-transparent outline-none"
        aria-label={t('Add an item')}
        placeholder={t('Add an item')}
        onkeydown={add}
      />
      {#if items.some(({ status }) => status === 'done')}
        <button
          type="button"
          class="text-muted hover:text-ink h-6 shrink-0 rounded-sm text-xs"
          onclick={() => remove(...items.filter(({ status }) => status === 'done'))}
        >
          {t('Clear done')}
        </button>
      {/if}
    </div>
  {/if}
  {#if changing.problem}<div class="px-2 pt-1"><Note tone="danger">{changing.problem}</Note></div>{/if}
</div>
