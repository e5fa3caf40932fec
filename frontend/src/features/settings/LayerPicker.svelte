<script lang="ts">
  import type { Layer } from '$lib/backend';
  import { layerNames } from './layers';

  interface Props {
    layer: Layer;
    available: Layer[];
    label?: string;
    /** What it is that applies there. */
    subject?: string;
  }

  let { layer = $bindable(), available, label = 'Layer to edit', subject = 'Changes' }: Props = $props();

  const name = $props.id();
  const choices: { value: Layer; reach: string }[] = [
    { value: 'user', reach: 'all your projects' },
    { value: 'project', reach: 'this project' },
    { value: 'session', reach: 'this session' },
  ];
</script>

<div class="flex flex-col gap-1">
  <div role="radiogroup" aria-label={label} class="bg-hover flex rounded-md p-0.5 select-none">
    {#each choices as { value } (value)}
      <label
        class="text-muted has-checked:bg-raised has-checked:text-ink has-checked:border-line-strong outline-accent relative flex h-6 flex-1 items-center justify-center rounded-sm border border-transparent text-sm font-medium has-focus-visible:outline-2 has-disabled:opacity-45"
      >
        <input
          type="radio"
          {name}
          {value}
          disabled={!available.includes(value)}
          bind:group={layer}
          class="absolute inset-0 size-full opacity-0"
        />
        {layerNames[value]}
      </label>
    {/each}
  </div>
  <p class="text-muted text-xs">{subject} apply to {choices.find(({ value }) => value === layer)?.reach}.</p>
</div>
