<script lang="ts">
  import { starting } from './starting.svelte';
</script>

{#if starting.open}
  {#await import('./ContestDialog.svelte') then { default: ContestDialog }}
    <ContestDialog onclose={() => (starting.open = false)} />
  {/await}
{/if}
