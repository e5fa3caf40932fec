<script lang="ts">
  import Box from '@lucide/svelte/icons/box';
  import Globe from '@lucide/svelte/icons/globe';
  import Plug from '@lucide/svelte/icons/plug';
  import TriangleAlert from '@lucide/svelte/icons/triangle-alert';
  import type { Intent } from '$lib/backend';
  import { t } from '$lib/i18n';

  const { intent }: { intent: Intent } = $props();

  const loud = 'bg-warning/10 text-warning flex gap-1.5 rounded-md px-2 py-1.5 text-sm';
</script>

<!-- @component Says how far a call can reach, where that is not what one would assume. -->
{#if intent.escapes}
  <p class={loud}>
    <TriangleAlert size={14} class="mt-0.5 shrink-0" />
    <span>
      <b class="font-semibold">{t('Leaves the sandbox.')}</b>
      {t('It can change anything that you can.')}
    </span>
  </p>
{:else if intent.destructive}
  <p class={loud}>
    <TriangleAlert size={14} class="mt-0.5 shrink-0" />
    <span>
      <b class="font-semibold">{t('Destructive.')}</b>
      {t('It may delete or overwrite things, and what it does outside the project can’t be undone.')}
    </span>
  </p>
{:else if intent.private}
  <p class={loud}>
    <TriangleAlert size={14} class="mt-0.5 shrink-0" />
    <span>
      <b class="font-semibold">{t('Private address.')}</b>
      {t('It may reach this machine or your local network.')}
    </span>
  </p>
{:else if intent.effect === 'call'}
  <p class="text-muted flex gap-1.5 text-sm">
    <Plug size={14} class="mt-0.5 shrink-0" />
    {intent.harmless
      ? t('The server says that this tool only reads.')
      : t('The server runs it, outside the sandbox.')}
  </p>
{:else if intent.effect === 'network'}
  <p class={loud}>
    <Globe size={14} class="mt-0.5 shrink-0" />
    <span>
      <b class="font-semibold">{t('Uses the network.')}</b>
      {t('What it sends can’t be taken back.')}
    </span>
  </p>
{:else if intent.sandboxed}
  <p class="text-muted flex items-center gap-1.5 text-sm">
    <Box size={14} class="shrink-0" />{t('Runs in the sandbox')}
  </p>
{/if}
