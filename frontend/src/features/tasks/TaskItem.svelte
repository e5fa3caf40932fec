<script lang="ts">
  import CircleAlert from '@lucide/svelte/icons/circle-alert';
  import { tabs } from '$features/editor/tabs.svelte';
  import { modes } from '$features/modes/modes.svelte';
  import type { TaskListing } from '$lib/backend';
  import { t } from '$lib/i18n';
  import Mark from './Mark.svelte';
  import { openTask } from './open';
  import StepBar from './StepBar.svelte';
  import { stepsInWords, taskLooks } from './words';

  const { task }: { task: TaskListing } = $props();

  const { id, title, status, steps, stepsDone, invalid } = $derived(task);
  const look = $derived(
    invalid ? { name: t('task|Invalid'), icon: CircleAlert, colour: 'text-danger' } : taskLooks[status],
  );
  const shown = $derived(tabs.active?.id === `view:task:${id}`);
</script>

<li>
  <button
    type="button"
    aria-current={shown || undefined}
    class={[
      'flex w-full gap-2 rounded-sm px-2 py-1 text-left -outline-offset-2',
      shown ? 'bg-selected' : 'hover:bg-hover',
    ]}
    {title}
    onclick={() => openTask(id)}
  >
    <span class="pt-0.75"><Mark {look} /></span>
    <span class="min-w-0 flex-1">
      <span class="flex items-start gap-2">
        <span class="line-clamp-2 flex-1 normal-nums wrap-anywhere">{title}</span>
        {#if modes.task === id}
          <span class="bg-accent text-on-accent mt-0.5 shrink-0 rounded-full px-1.5 text-xs font-medium">
            {t('task|Active')}
          </span>
        {/if}
      </span>
      <span class="text-muted flex items-center justify-between gap-2 text-sm">
        <span class="truncate">{look.name}{steps > 0 ? ` · ${stepsInWords(stepsDone, steps)}` : ''}</span>
        {#if steps > 0 && (status === 'running' || status === 'paused')}<StepBar
            done={stepsDone}
            {steps}
          />{/if}
      </span>
    </span>
  </button>
</li>
