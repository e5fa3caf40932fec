<script lang="ts">
  import ImageOff from '@lucide/svelte/icons/image-off';
  import X from '@lucide/svelte/icons/x';
  import { draft } from '$features/session/draft.svelte';
  import { session } from '$features/session/session.svelte';
  import { backend } from '$lib/backend';
  import { coalesced } from '$lib/turns';
  import IconButton from '$lib/ui/IconButton.svelte';

  let mentions = $state.raw<string[]>([]);

  const look = coalesced(async () => {
    mentions = await backend.images.Mentions(draft.text).catch(() => []);
  });

  $effect(() => {
    if (/@|\[image /.test(draft.text)) void look();
  });

  const shown = $derived(mentions.filter((mention) => draft.text.includes(mention)));

  function remove(mention: string): void {
    draft.text = draft.text.replaceAll(`${mention} `, '').replaceAll(mention, '');
    draft.wantsFocus = true;
  }
</script>

<!-- @component The images that the draft names. -->
{#if shown.length > 0}
  <ul class="flex gap-2 overflow-x-auto px-3 pt-2.5" aria-label="Attached images">
    {#each shown as mention (mention)}
      <li class="bg-hover flex h-14 shrink-0 items-start rounded-md border">
        {#await backend.images.Attached(session.id, mention)}
          <span class="w-16"></span>
        {:then { thumbnail, problem }}
          {#if problem}
            <span class="text-muted flex h-full max-w-48 items-center gap-2 pl-2 text-xs" title={problem}>
              <ImageOff size={15} class="shrink-0" /><span class="line-clamp-3 wrap-anywhere">{problem}</span>
            </span>
          {:else}
            <img
              class="h-full max-w-28 rounded-l-md object-cover"
              src={thumbnail}
              alt={mention}
              title={mention}
            />
          {/if}
        {:catch}
          <ImageOff size={15} class="text-muted m-2" />
        {/await}
        <IconButton icon={X} label="Remove {mention}" onclick={() => remove(mention)} />
      </li>
    {/each}
  </ul>
{/if}
