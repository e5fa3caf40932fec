<script lang="ts">
  import { t } from '$lib/i18n';
  import ExactText from './ExactText.svelte';

  const { brief, detailed }: { brief: string; detailed: string } = $props();
</script>

<p class="wrap-anywhere whitespace-pre-wrap">{brief}</p>
<p class="text-muted mt-1.5 mb-1 text-xs">{t('The detailed summary, for the model')}</p>
<ExactText text={detailed} label={t('Detailed summary')} />
