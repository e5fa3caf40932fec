<script lang="ts">
  import GitBranch from '@lucide/svelte/icons/git-branch';
  import AgentStatus from '$features/context/AgentStatus.svelte';
  import EditorStatus from '$features/editor/EditorStatus.svelte';
  import SafetyStatus from '$features/permission/SafetyStatus.svelte';
  import { project } from '$features/project/project.svelte';
</script>

<footer
  class="bg-chrome text-muted flex h-6 shrink-0 items-center gap-4 border-t px-3 text-xs whitespace-nowrap select-none"
>
  {#if project.info.branch}
    <span title="Git branch" class="flex min-w-0 items-center gap-1">
      <GitBranch size={12} class="shrink-0" />
      <span class="truncate">{project.info.branch}</span>
    </span>
  {/if}
  {#if project.isOpen}
    <EditorStatus />
    <div class="ml-auto flex h-full items-center"><SafetyStatus /><AgentStatus /></div>
  {:else}
    No folder is open
  {/if}
</footer>
