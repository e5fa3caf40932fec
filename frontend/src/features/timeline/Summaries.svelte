<script lang="ts">
  import ExactText from './ExactText.svelte';

  const { brief, detailed }: { brief: string; detailed: string } = $props();
</script>

<p class="wrap-anywhere whitespace-pre-wrap">{brief}</p>
<p class="text-muted mt-1.5 mb-1 text-xs">The detailed summary, for the model</p>
<ExactText text={detailed} label="Detailed summary" />
