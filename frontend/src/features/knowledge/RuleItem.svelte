<script lang="ts">
  import Ellipsis from '@lucide/svelte/icons/ellipsis';
  import Pencil from '@lucide/svelte/icons/pencil';
  import Chip from '$features/tasks/edit/Chip.svelte';
  import { revealHidden } from '$features/timeline/words';
  import { backend, type ProjectRule, type RuleStatus } from '$lib/backend';
  import { t } from '$lib/i18n';
  import Button from '$lib/ui/Button.svelte';
  import IconButton from '$lib/ui/IconButton.svelte';
  import Menu from '$lib/ui/Menu.svelte';
  import { mayDelete, openPath, openStored } from './actions';
  import type { Knowledge } from './knowledge.svelte';

  const { knowledge, rule, onedit }: { knowledge: Knowledge; rule: ProjectRule; onedit: () => void } =
    $props();

  const sources = new Map([
    ['agent', t('From an agent')],
    ['survey', t('From a survey')],
  ]);

  const { id, text, rationale, paths, tags, status, source = '', revision = '' } = $derived(rule);
  const origin = $derived(
    source.startsWith('task:') ? t('From the task {id}', { id: source.slice(5) }) : sources.get(source),
  );
  const items = $derived([
    ...(status === 'active' ? [{ label: t('Retire'), run: () => set('retired') }] : []),
    ...(status === 'retired' ? [{ label: t('Make it active'), run: () => set('active') }] : []),
    { label: t('Open its file'), run: () => openStored(`rules/${id}.json`) },
    {
      label: t('Delete…'),
      apart: true,
      run: async () => (await mayDelete(text)) && knowledge.change(backend.knowledge.DeleteRule(id)),
    },
  ]);

  function set(to: RuleStatus): Promise<boolean> {
    return knowledge.change(backend.knowledge.SetRuleStatus(id, to, revision));
  }
</script>

<li class="flex flex-col gap-0.5 py-1.5 pr-1.5 pl-3 normal-nums">
  <div class="flex items-start">
    <p
      class={[
        'min-w-0 flex-1 py-0.5 pr-2 wrap-anywhere whitespace-pre-line',
        status === 'retired' && 'text-muted',
      ]}
    >
      {revealHidden(text)}
    </p>
    <IconButton icon={Pencil} label={t('Edit {name}', { name: id })} onclick={onedit} />
    <Menu label={t('Actions for {title}', { title: id })} {items}>
      {#snippet trigger()}<Ellipsis size={14} />{/snippet}
    </Menu>
  </div>
  {#if rationale}
    <p class="text-muted pr-2 text-sm wrap-anywhere whitespace-pre-line">{revealHidden(rationale)}</p>
  {/if}
  <div class="text-muted flex flex-wrap items-center gap-1 py-0.5 text-xs">
    {#each paths as path, index (index)}
      <Chip code text={path} title={t('Open {path}', { path })} onclick={() => openPath(path)} />
    {/each}
    {#each tags as tag, index (index)}<span>#{tag}</span>{/each}
    {#if paths.length + tags.length === 0}<span>{t('Applies everywhere')}</span>{/if}
    {#if origin}<span>· {origin}</span>{/if}
    {#if status === 'proposed'}
      <div class="mr-0.5 ml-auto flex gap-1">
        <Button variant="quiet" onclick={() => set('retired')}>{t('Reject')}</Button>
        <Button class="text-ink" onclick={() => set('active')}>{t('Accept')}</Button>
      </div>
    {/if}
  </div>
</li>
