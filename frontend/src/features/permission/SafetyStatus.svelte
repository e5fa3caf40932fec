<script lang="ts">
  import Box from '@lucide/svelte/icons/box';
  import ShieldAlert from '@lucide/svelte/icons/shield-alert';
  import TriangleAlert from '@lucide/svelte/icons/triangle-alert';
  import { showSettings } from '$features/settings/form.svelte';
  import { trust } from '$features/trust/trust.svelte';
  import { commands } from '$lib/commands.svelte';
  import { t } from '$lib/i18n';
  import { closeSettledAmendments } from './amend';
  import { sandbox } from './sandbox.svelte';

  const item = 'hover:bg-hover flex h-full items-center gap-1 px-2';

  $effect(() => sandbox.state.follow());
  $effect(() => trust.watch());
  $effect(closeSettledAmendments);
</script>

{#if trust.restricted}
  <button
    type="button"
    class={[item, 'text-warning']}
    title={t('This folder is not trusted, so its settings and programs are not used')}
    onclick={() => commands.run('trust.review')}
  >
    <ShieldAlert size={12} />{t('Restricted')}
  </button>
{/if}
{#if sandbox.words}
  {const { standing, label, detail } = $derived(sandbox.words)}
  <button
    type="button"
    class={[item, standing === 'missing' ? 'text-warning' : 'hover:text-ink']}
    title={t('{label}. {detail}', { label, detail })}
    onclick={() => showSettings('sandbox')}
  >
    {#if standing === 'missing'}<TriangleAlert size={12} />{:else if standing === 'on'}<Box size={12} />{/if}
    {const [lead, rest] = $derived(label.split(/(?=[:：])/))}
    <span>
      {lead}{#if rest}<span class="max-xl:sr-only">{rest}</span>{/if}
    </span>
  </button>
{/if}
