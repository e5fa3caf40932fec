<script lang="ts">
  import Eraser from '@lucide/svelte/icons/eraser';
  import { commands } from '$lib/commands.svelte';
  import { t } from '$lib/i18n';
  import IconButton from '$lib/ui/IconButton.svelte';
</script>

<!-- A press would otherwise drop the selection, which the dialog begins with. -->
<IconButton
  icon={Eraser}
  label={t('Redact a secret…')}
  onmousedown={(event) => event.preventDefault()}
  onclick={() => commands.run('agent.redact')}
/>
