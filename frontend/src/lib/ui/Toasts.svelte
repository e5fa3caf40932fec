<script lang="ts">
  import CircleAlert from '@lucide/svelte/icons/circle-alert';
  import X from '@lucide/svelte/icons/x';
  import { notices } from '../notices.svelte';
  import IconButton from './IconButton.svelte';

  const mostShown = 4;
</script>

<!-- Centred, where they cover neither the composer nor the side bar. -->
<section aria-label="Notices" class="fixed bottom-9 left-1/2 z-50 flex w-96 -translate-x-1/2 flex-col gap-2">
  {#each notices.all.slice(-mostShown) as notice (notice.id)}
    <div class="bg-raised shadow-popup pointer-events-auto flex gap-2 rounded-lg border py-2 pr-2 pl-3">
      <CircleAlert size={16} class="text-danger mt-1 shrink-0" />
      <p role="alert" class="line-clamp-8 min-w-0 flex-1 pt-0.5 wrap-anywhere">{notice.message}</p>
      <IconButton icon={X} label="Dismiss" onclick={() => notices.dismiss(notice.id)} />
    </div>
  {/each}
</section>
