<script lang="ts">
  import AgentStatus from '$features/context/AgentStatus.svelte';
  import EditorStatus from '$features/editor/EditorStatus.svelte';
  import ServersStatus from '$features/extensions/ServersStatus.svelte';
  import GitStatus from '$features/git/GitStatus.svelte';
  import LanguageStatus from '$features/language/LanguageStatus.svelte';
  import SafetyStatus from '$features/permission/SafetyStatus.svelte';
  import { project } from '$features/project/project.svelte';
  import { t } from '$lib/i18n';
</script>

<footer
  data-part
  class="bg-chrome text-muted flex h-6 shrink-0 items-center gap-4 border-t px-3 text-xs whitespace-nowrap select-none"
>
  {#if project.isOpen}
    <GitStatus />
    <LanguageStatus />
    <EditorStatus />
    <div class="ml-auto flex h-full min-w-0 items-center">
      <ServersStatus /><SafetyStatus /><AgentStatus />
    </div>
  {:else}
    {t('No folder is open')}
  {/if}
</footer>
