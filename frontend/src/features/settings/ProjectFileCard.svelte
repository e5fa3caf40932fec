<script lang="ts">
  import { Attempt } from '$lib/attempt.svelte';
  import type { ProjectFile } from '$lib/backend';
  import Button from '$lib/ui/Button.svelte';
  import Note from '$lib/ui/Note.svelte';
  import { settings } from './settings.svelte';

  const { file }: { file: ProjectFile } = $props();

  const trusting = new Attempt();
  const values = $derived(Object.entries(file.values));
  const problem = $derived(trusting.problem || file.problem);
</script>

<section
  aria-label="Project settings file"
  class="bg-surface flex flex-col gap-2 rounded-lg border p-3 text-sm"
>
  <div>
    <h3 class="text-base font-medium">Project settings file</h3>
    <p class="text-muted font-mono text-xs wrap-anywhere">{file.path}</p>
  </div>
  {#if values.length > 0}
    <dl class="bg-sunken flex flex-col gap-1 rounded-md p-2 font-mono text-xs wrap-anywhere">
      {#each values as [key, value] (key)}
        <div class="flex flex-wrap gap-x-2">
          <dt class="text-muted">{key}</dt>
          <dd>{value}</dd>
        </div>
      {/each}
    </dl>
  {/if}
  {#if problem}<Note tone="danger">{problem}</Note>{/if}
  {#if file.trusted && !file.problem}
    <Note tone="success">Trusted until the file changes.</Note>
  {:else if values.length > 0}
    <p class="text-muted">These values came with the project. They don’t apply until you trust them.</p>
    <Button onclick={() => trusting.run(() => settings.trustProjectFile())}>Trust</Button>
  {/if}
</section>
