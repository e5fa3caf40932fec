<script lang="ts">
  import { t } from '$lib/i18n';
  import { said } from '$lib/i18n/said';
  import Banner from './Banner.svelte';
  import Faults from './Faults.svelte';
  import type { OpenTask } from './task.svelte';

  const { task }: { task: OpenTask } = $props();

  const { status, interrupted, approved, progress, faults } = $derived(task.sheet);
</script>

{#if task.failure}<Banner tone="danger" text={task.failure} />{/if}
<Faults {faults} />
{#if interrupted}
  <Banner
    tone="warning"
    text={t('Transom ended while this task was running. It resumes at the step in hand.')}
  />
{:else if status === 'paused' && progress.note}
  <Banner tone="warning" text={said(progress.note)} />
{:else if status === 'running' && !approved && faults.length === 0}
  <Banner
    tone="warning"
    text={t('The plan has changed. Approve it, or the work pauses before the next step.')}
  />
{/if}
