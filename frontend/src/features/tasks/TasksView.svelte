<script lang="ts">
  import BookOpen from '@lucide/svelte/icons/book-open';
  import CircleAlert from '@lucide/svelte/icons/circle-alert';
  import Plus from '@lucide/svelte/icons/plus';
  import { backend, type TaskList, type TaskListing } from '$lib/backend';
  import { commands } from '$lib/commands.svelte';
  import { matchesAllWords } from '$lib/filter';
  import { t } from '$lib/i18n';
  import { messageOf } from '$lib/notices.svelte';
  import { coalesced } from '$lib/turns';
  import Button from '$lib/ui/Button.svelte';
  import EmptyState from '$lib/ui/EmptyState.svelte';
  import IconButton from '$lib/ui/IconButton.svelte';
  import Loading from '$lib/ui/Loading.svelte';
  import SideView from '$lib/ui/SideView.svelte';
  import Faults from './Faults.svelte';
  import { followKnowledge } from './follow.svelte';
  import NoTasks from './NoTasks.svelte';
  import TaskItem from './TaskItem.svelte';

  /** More tasks than this get a filter. */
  const few = 8;

  let list = $state.raw<TaskList>();
  let failure = $state('');
  let filter = $state('');

  const isOver = ({ status }: TaskListing) => status === 'done' || status === 'cancelled';
  const tasks = $derived(list?.tasks ?? []);
  const found = $derived(tasks.filter(({ id, title, tags }) => matchesAllWords(filter, id, title, ...tags)));
  const groups = $derived(
    [
      { title: t('tasks|Open'), tasks: found.filter((task) => !isOver(task)) },
      { title: t('tasks|Finished'), tasks: found.filter(isOver) },
    ].filter((group) => group.tasks.length > 0),
  );

  const refresh = coalesced(async () => {
    try {
      list = await backend.tasks.List();
      failure = '';
    } catch (reason) {
      failure = messageOf(reason);
    }
  });

  followKnowledge(refresh, () => tasks.some(({ status }) => status === 'running'));
</script>

<SideView title={t('Tasks')}>
  {#snippet actions()}
    <IconButton icon={Plus} label={t('Plan a new task')} onclick={() => commands.run('tasks.plan')} />
  {/snippet}
  <div class="flex h-full flex-col">
    <div class="min-h-0 flex-1 overflow-y-auto">
      {#if failure}
        <EmptyState icon={CircleAlert} title={t('The tasks can’t be shown')} detail={failure}>
          <Button onclick={refresh}>{t('Try again')}</Button>
        </EmptyState>
      {:else if !list}
        <Loading label={t('Loading the tasks')} />
      {:else}
        <div class="px-2 pb-2 empty:hidden"><Faults faults={list.faults} /></div>
        {#if tasks.length > few || filter}
          <div class="px-2 pb-2">
            <input
              class="field"
              aria-label={t('Filter the tasks')}
              placeholder={t('Filter')}
              bind:value={filter}
            />
          </div>
        {/if}
        {#each groups as group (group.title)}
          <h3 class="text-muted px-3 pt-1 pb-0.5 text-xs font-medium">{group.title}</h3>
          <ul aria-label={group.title} class="px-1 pb-2">
            {#each group.tasks as task (task.id)}<TaskItem {task} />{/each}
          </ul>
        {:else}
          {#if filter}
            <p class="text-muted px-3 text-sm">{t('No task has these words.')}</p>
          {:else}
            <NoTasks />
          {/if}
        {/each}
      {/if}
    </div>
    <button
      type="button"
      class="hover:bg-hover flex shrink-0 gap-2 border-t px-3 py-2 text-left -outline-offset-2"
      onclick={() => commands.run('knowledge.open')}
    >
      <BookOpen size={14} class="text-muted mt-0.75 shrink-0" />
      <span class="min-w-0">
        <span class="block font-medium">{t('Project knowledge')}</span>
        <span class="text-muted block text-sm">{t('Rules and components')}</span>
      </span>
    </button>
  </div>
</SideView>
