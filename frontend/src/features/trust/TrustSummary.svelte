<script lang="ts">
  import { settings } from '$features/settings/settings.svelte';
  import { Attempt } from '$lib/attempt.svelte';
  import { commands } from '$lib/commands.svelte';
  import { t } from '$lib/i18n';
  import { said } from '$lib/i18n/said';
  import Button from '$lib/ui/Button.svelte';
  import Note from '$lib/ui/Note.svelte';
  import { trust } from './trust.svelte';
  import TrustItems from './TrustItems.svelte';

  const revoking = new Attempt();
  const { now } = $derived(trust);
  const problem = $derived(revoking.problem || trust.failure || said(settings.projectFile?.problem ?? ''));

  function change(): void {
    if (now?.trusted) void revoking.run(() => trust.refuse());
    else void commands.run('trust.review');
  }
</script>

<!-- @component The folder's trust, as Settings shows it. -->
<section aria-label={t('This folder')} class="flex flex-col gap-2">
  <h3 class="section-title border-b pb-1">{t('This folder')}</h3>
  {#if now?.trusted}
    <Note tone="success">{t('Trusted, until its settings or programs change.')}</Note>
    {#if now.items.length > 0}<TrustItems trust={now} />{/if}
  {:else if now}
    <Note tone="warning">{t('Restricted: its own settings and programs are not used.')}</Note>
  {/if}
  {#if now}<Button onclick={change}>{now.trusted ? t('Revoke trust') : t('Review and trust…')}</Button>{/if}
  {#if problem}<Note tone="danger">{problem}</Note>{/if}
</section>
