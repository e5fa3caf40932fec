<script lang="ts">
  import ShieldAlert from '@lucide/svelte/icons/shield-alert';
  import type { MentionPrice } from '$lib/backend';
  import { t } from '$lib/i18n';
  import { remarkOn, tokensInWords } from './words';

  const { price }: { price: MentionPrice } = $props();
</script>

<!-- @component What a mention adds to the request. -->
<span class="text-muted flex shrink-0 items-center gap-1 text-xs whitespace-nowrap">
  {#if price.problem}
    <span class="text-danger">{t('can’t be sent')}</span>
  {:else if price.waiting}
    {t('waiting for its server')}
  {:else if price.missing}
    {t('not found')}
  {:else}
    {#if price.mention.guarded}
      <ShieldAlert size={13} class="text-warning" role="img" aria-label={t('May hold secrets')} />
    {/if}
    {[remarkOn(price.mention), tokensInWords(price.tokens)].filter(Boolean).join(' · ')}
  {/if}
</span>
