<script lang="ts">
  import type { Layer } from '$lib/backend';
  import { t } from '$lib/i18n';
  import { layerNames } from './layers';

  interface Props {
    layer: Layer;
    available: Layer[];
    label?: string;
    /** Says how far what is stored in each layer applies. */
    reach?: Partial<Record<Layer, string>>;
  }

  const ofChanges = {
    user: t('Changes apply to all your projects.'),
    project: t('Changes apply to this project.'),
    session: t('Changes apply to this session.'),
  };

  let { layer = $bindable(), available, label = t('Layer to edit'), reach = ofChanges }: Props = $props();

  const name = $props.id();
  const choices: Layer[] = ['user', 'project', 'session'];
</script>

<div class="flex flex-col gap-1">
  <div role="radiogroup" aria-label={label} class="bg-hover flex flex-wrap rounded-md p-0.5 select-none">
    {#each choices as value (value)}
      <label
        class="text-muted has-checked:bg-raised has-checked:text-ink has-checked:border-line-strong outline-accent relative flex h-6 flex-auto px-1 items-center justify-center rounded-sm border border-transparent text-sm font-medium has-focus-visible:outline-2 has-disabled:opacity-45"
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
  <p class="text-muted text-xs">{reach[layer]}</p>
</div>
