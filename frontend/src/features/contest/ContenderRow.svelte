<script lang="ts">
  import ChevronsUpDown from '@lucide/svelte/icons/chevrons-up-down';
  import X from '@lucide/svelte/icons/x';
  import { settings } from '$features/settings/settings.svelte';
  import { t } from '$lib/i18n';
  import IconButton from '$lib/ui/IconButton.svelte';
  import Select from '$lib/ui/Select.svelte';
  import type { Row } from './lineUp';

  interface Props {
    row: Row;
    number: number;
    agents: string[];
    onchange: (change: Partial<Row>) => void;
    onchoose: () => void;
    /** Absent while the line-up is as short as it can be. */
    onremove?: () => void;
  }

  const { row, number, agents, onchange, onchoose, onremove }: Props = $props();

  const profile = $derived(`@${settings.value('llm.profile')}`);
  const model = $derived(row.model.endsWith(profile) ? row.model.slice(0, -profile.length) : row.model);
  const shown = $derived(model || t('Default model'));
</script>

<li class="col-span-full grid grid-cols-subgrid items-center">
  <span class="text-muted text-sm">{number}</span>
  <button
    type="button"
    data-model={number}
    class="field flex min-w-0 items-center justify-between gap-2"
    aria-label={t('Model of entry {number}: {model}', { number, model: shown })}
    title={shown}
    onclick={onchoose}
  >
    <span class="truncate">{shown}</span>
    <ChevronsUpDown size={12} class="text-muted shrink-0" />
  </button>
  <Select
    label={t('Agent of entry {number}', { number })}
    items={agents}
    value={row.agent || 'worker'}
    onpick={(agent) => onchange({ agent })}
  />
  <input
    class="field"
    aria-label={t('Extra prompt of entry {number}', { number })}
    placeholder={t('Extra prompt')}
    bind:value={() => row.prompt, (prompt) => onchange({ prompt })}
  />
  <IconButton
    icon={X}
    label={t('Remove entry {number}', { number })}
    disabled={!onremove}
    onclick={onremove}
  />
</li>
