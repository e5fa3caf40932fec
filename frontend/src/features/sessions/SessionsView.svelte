<script lang="ts">
  import ArrowLeft from '@lucide/svelte/icons/arrow-left';
  import Import from '@lucide/svelte/icons/import';
  import SquarePen from '@lucide/svelte/icons/square-pen';
  import Trash2 from '@lucide/svelte/icons/trash-2';
  import { commands } from '$lib/commands.svelte';
  import { t } from '$lib/i18n';
  import IconButton from '$lib/ui/IconButton.svelte';
  import SideView from '$lib/ui/SideView.svelte';
  import { picker } from './picker.svelte';
  import SessionList from './SessionList.svelte';
  import TrashList from './TrashList.svelte';
</script>

<SideView title={picker.inTrash ? t('Trash') : t('Sessions')}>
  {#snippet actions()}
    <div class="flex">
      {#if !picker.inTrash}<IconButton
          icon={SquarePen}
          label={t('Begin a session')}
          onclick={() => commands.run('agent.new')}
        /><IconButton
          icon={Import}
          label={t('Import sessions…')}
          onclick={() => commands.run('session.import')}
        />{/if}
      <IconButton
        icon={picker.inTrash ? ArrowLeft : Trash2}
        label={picker.inTrash ? t('Back to the sessions') : t('Show the trash')}
        onclick={() => (picker.inTrash = !picker.inTrash)}
      />
    </div>
  {/snippet}
  {#if picker.inTrash}<TrashList />{:else}<SessionList />{/if}
</SideView>
