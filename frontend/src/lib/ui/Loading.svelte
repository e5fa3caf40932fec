<script lang="ts">
  import Spinner from './Spinner.svelte';

  const { label }: { label: string } = $props();
</script>

<!-- @component Fills a panel that is waiting. It appears late, so that quick loads don't flicker. -->
<div
  role="status"
  aria-label={label}
  class="text-muted grid h-full place-items-center p-4 transition-opacity delay-300 starting:opacity-0"
>
  <Spinner size={16} />
</div>
