<script lang="ts">
  import CircleAlert from '@lucide/svelte/icons/circle-alert';
  import CircleCheck from '@lucide/svelte/icons/circle-check';
  import Info from '@lucide/svelte/icons/info';
  import X from '@lucide/svelte/icons/x';
  import { t } from '../i18n';
  import { notices } from '../notices.svelte';
  import Button from './Button.svelte';
  import IconButton from './IconButton.svelte';

  const mostShown = 4;
</script>

<!-- Centred, where they cover neither the composer, the side bar nor a tab's footer. -->
<section
  aria-label={t('Notices')}
  class="fixed bottom-17 left-1/2 z-50 flex w-96 -translate-x-1/2 flex-col gap-2 max-xl:left-[45%]"
>
  {#each notices.all.slice(-mostShown) as notice (notice.id)}
    <div class="bg-raised shadow-popup pointer-events-auto flex gap-2 rounded-lg border py-2 pr-2 pl-3">
      {#if notice.done}<CircleCheck size={16} class="text-success mt-1 shrink-0" />
      {:else if notice.hint}<Info size={16} class="text-muted mt-1 shrink-0" />
      {:else}<CircleAlert size={16} class="text-danger mt-1 shrink-0" />{/if}
      <p
        role={notice.done || notice.hint ? 'status' : 'alert'}
        class="line-clamp-8 min-w-0 flex-1 pt-0.5 wrap-anywhere"
      >
        {notice.message}
      </p>
      {#if notice.action}
        <Button
          class="h-6!"
          onclick={() => {
            notice.action?.run();
            notices.dismiss(notice.id);
          }}
        >
          {notice.action.label}
        </Button>
      {/if}
      <IconButton icon={X} label={t('Dismiss')} onclick={() => notices.dismiss(notice.id)} />
    </div>
  {/each}
</section>
