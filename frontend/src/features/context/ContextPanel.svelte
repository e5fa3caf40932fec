<script lang="ts">
  import Pencil from '@lucide/svelte/icons/pencil';
  import InspectedChild from '$features/agents/InspectedChild.svelte';
  import { session } from '$features/session/session.svelte';
  import ExactText from '$features/timeline/ExactText.svelte';
  import { commands } from '$lib/commands.svelte';
  import { formatInteger } from '$lib/format';
  import { t } from '$lib/i18n';
  import Button from '$lib/ui/Button.svelte';
  import IconButton from '$lib/ui/IconButton.svelte';
  import { editNotebook } from './editing';
  import Fetched from './Fetched.svelte';
  import { inspector } from './inspector.svelte';
  import NoRequest from './NoRequest.svelte';
  import PathList from './PathList.svelte';
  import StepFigures from './StepFigures.svelte';
  import StepNav from './StepNav.svelte';
  import ZoneBar from './ZoneBar.svelte';
  import { zoneLooks, zoneNames } from './zones';

  const { notebook } = $derived(inspector.transcript);
  /** The notebook and the directories are as they stand, whichever step is shown. */
  const past = $derived(inspector.step < inspector.steps);

  inspector.watch();
</script>

{#snippet paths(title: string, list: string[], folders: boolean)}
  <h3 class="section-title mt-3 flex h-6 items-center">{title}</h3>
  {#if list.length > 0}
    <PathList paths={list} label={title} {folders} />
  {:else}
    <p class="text-muted text-sm">{t('None.')}</p>
  {/if}
{/snippet}

<div class="flex h-full flex-col">
  <InspectedChild />
  {#if inspector.steps === 0 && !inspector.previewing}
    <NoRequest />
  {:else}
    <div class="flex min-h-0 flex-1 flex-col">
      <div class="flex h-8 shrink-0 items-center pr-2 pl-3"><StepNav /></div>
      <div class="min-h-0 flex-1 overflow-y-auto px-3 pb-3">
        <Fetched remote={inspector.inspection}>
          {#snippet children(inspection)}
            {const step = $derived(inspector.figures ?? inspection.step)}
            <StepFigures {step} />
            <ZoneBar size={step.size} whole={step.size.tokens} class="mt-2 mb-1.5 h-2" />
            <dl class="text-sm">
              {#each zoneNames as zone (zone)}
                <div class="flex h-6 items-center" title={zoneLooks[zone].about}>
                  <dt class="flex flex-1 items-center gap-2">
                    <span class={['size-2.5 rounded-xs', zoneLooks[zone].fill]}></span>{zoneLooks[zone].title}
                  </dt>
                  <dd class="text-muted">{formatInteger(step.size[zone])}</dd>
                </div>
              {/each}
            </dl>
            <Button class="mt-2 w-full" onclick={() => commands.run('context.open')}>
              {t('Open the inspector')}
            </Button>
            <div class="mt-3 -mr-1 flex items-center justify-between">
              <h3 class="section-title">{past ? t('Notebook, now') : t('Notebook')}</h3>
              <IconButton
                icon={Pencil}
                label={t('Edit the notebook')}
                disabled={session.elsewhere}
                onclick={editNotebook}
              />
            </div>
            {#if notebook}
              <ExactText text={notebook} label={t('Notebook')} />
            {:else}
              <p class="text-muted text-sm">{t('No notes yet.')}</p>
            {/if}
            {#if inspector.overview.value}
              {@render paths(
                past ? t('Open directories, now') : t('Open directories'),
                inspector.overview.value.openDirs,
                true,
              )}
            {/if}
            {@render paths(t('Files in context'), inspection.files, false)}
          {/snippet}
        </Fetched>
      </div>
    </div>
  {/if}
</div>
