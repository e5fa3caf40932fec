<script lang="ts">
  import Layers from '@lucide/svelte/icons/layers';
  import { commands } from '$lib/commands.svelte';
  import { t } from '$lib/i18n';
  import Button from '$lib/ui/Button.svelte';
  import EmptyState from '$lib/ui/EmptyState.svelte';
</script>

<EmptyState
  icon={Layers}
  title={t('No request yet')}
  detail={t('Once the agent starts, this shows exactly what the model is sent at each step.')}
>
  <Button onclick={() => commands.run('context.preview')}>{t('Preview the first request')}</Button>
</EmptyState>
