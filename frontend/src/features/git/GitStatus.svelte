<script lang="ts">
  import { onMount } from 'svelte';
  import BranchButton from './BranchButton.svelte';
  import BranchDialog from './BranchDialog.svelte';
  import { commitForm } from './commit.svelte';
  import { repository } from './repository.svelte';

  onMount(() => {
    commitForm.restore();
    return repository.watch();
  });
</script>

<!-- @component The status bar's branch. It is there for the whole visit to a project, and so keeps git's state fresh. -->
{#if repository.head}
  <BranchButton
    class="enabled:hover:bg-hover enabled:hover:text-ink -mx-2 h-full max-w-[20vw] shrink-0 gap-1 px-2"
    size={12}
  />
{/if}
{#if repository.choosingBranch}<BranchDialog onclose={() => (repository.choosingBranch = false)} />{/if}
