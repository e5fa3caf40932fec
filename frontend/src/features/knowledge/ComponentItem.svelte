<script lang="ts">
  import Ellipsis from '@lucide/svelte/icons/ellipsis';
  import Pencil from '@lucide/svelte/icons/pencil';
  import Chip from '$features/tasks/edit/Chip.svelte';
  import Row from '$features/tasks/edit/Row.svelte';
  import { backend, type Component } from '$lib/backend';
  import { t } from '$lib/i18n';
  import IconButton from '$lib/ui/IconButton.svelte';
  import Menu from '$lib/ui/Menu.svelte';
  import { mayDelete, openPath, openStored } from './actions';
  import type { Knowledge } from './knowledge.svelte';

  interface Props {
    knowledge: Knowledge;
    component: Component;
    all: Component[];
    onedit: () => void;
    onfollow: (id: string) => void;
  }

  const { knowledge, component, all, onedit, onfollow }: Props = $props();

  const { id, name, responsibility, paths, dependsOn, tags } = $derived(component);
  const users = $derived(all.filter((other) => other.dependsOn.includes(id)).map((other) => other.id));
  const items = $derived([
    { label: t('Open its file'), run: () => openStored(`components/${id}.json`) },
    {
      label: t('Delete…'),
      apart: true,
      run: async () => (await mayDelete(name)) && knowledge.change(backend.knowledge.DeleteComponent(id)),
    },
  ]);
</script>

{#snippet links(label: string, ids: string[])}
  {#if ids.length > 0}
    <Row {label}>
      <div class="flex min-h-6 flex-wrap items-center gap-1">
        {#each ids as linked, index (index)}
          {const other = $derived(all.find((each) => each.id === linked))}
          {#if other}
            <Chip text={other.name} title={other.responsibility} onclick={() => onfollow(linked)} />
          {:else}
            <Chip invalid text={linked} title={t('No component has this id.')} />
          {/if}
        {/each}
      </div>
    </Row>
  {/if}
{/snippet}

<li
  aria-label={name}
  data-component={id}
  tabindex="-1"
  class="focus:bg-accent/5 flex flex-col gap-0.5 pt-1.5 pr-1.5 pb-2 pl-3 normal-nums"
>
  <div class="flex items-start">
    <div class="flex min-w-0 flex-1 flex-wrap items-baseline gap-x-2 py-0.5">
      <h3 class="font-medium wrap-anywhere">{name}</h3>
      {#each tags as tag, index (index)}<span class="text-muted text-xs">#{tag}</span>{/each}
    </div>
    <IconButton icon={Pencil} label={t('Edit {name}', { name })} onclick={onedit} />
    <Menu label={t('Actions for {title}', { title: name })} {items}>
      {#snippet trigger()}<Ellipsis size={14} />{/snippet}
    </Menu>
  </div>
  {#if responsibility}<p class="pr-2 pb-1 wrap-anywhere whitespace-pre-line">{responsibility}</p>{/if}
  {#if paths.length > 0}
    <Row label={t('Paths')}>
      <div class="flex min-h-6 flex-wrap items-center gap-1">
        {#each paths as path, index (index)}
          <Chip code text={path} title={t('Open {path}', { path })} onclick={() => openPath(path)} />
        {/each}
      </div>
    </Row>
  {/if}
  {@render links(t('Uses'), dependsOn)}
  {@render links(t('Used by'), users)}
</li>
