<script lang="ts">
  import CircleAlert from '@lucide/svelte/icons/circle-alert';
  import { backend } from '$lib/backend';
  import { t } from '$lib/i18n';
  import { messageOf } from '$lib/notices.svelte';
  import Button from '$lib/ui/Button.svelte';
  import EmptyState from '$lib/ui/EmptyState.svelte';
  import Loading from '$lib/ui/Loading.svelte';
  import { OpenTask } from './task.svelte';
  import TaskPage from './TaskPage.svelte';

  const { id }: { id: string } = $props();

  const load = async () => new OpenTask(await backend.tasks.Load(id));
  let loading = $state.raw(load());
</script>

{#await loading}
  <Loading label={t('Loading the task')} />
{:then task}
  <TaskPage {task} />
{:catch reason}
  <EmptyState icon={CircleAlert} title={t('The task can’t be shown')} detail={messageOf(reason)}>
    <Button onclick={() => (loading = load())}>{t('Try again')}</Button>
  </EmptyState>
{/await}
