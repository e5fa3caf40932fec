<script lang="ts">
  import Layers from '@lucide/svelte/icons/layers';
  import { commands } from '$lib/commands.svelte';
  import Button from '$lib/ui/Button.svelte';
  import EmptyState from '$lib/ui/EmptyState.svelte';
</script>

<EmptyState
  icon={Layers}
  title="No request yet"
  detail="Once the agent starts, this shows exactly what the model is sent at each step."
>
  <Button onclick={() => commands.run('context.preview')}>Preview the first request</Button>
</EmptyState>
