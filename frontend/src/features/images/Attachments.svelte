<script lang="ts">
  import ImageOff from '@lucide/svelte/icons/image-off';
  import X from '@lucide/svelte/icons/x';
  import { tokensInWords } from '$features/composer/words';
  import { draft } from '$features/session/draft.svelte';
  import { session } from '$features/session/session.svelte';
  import { backend } from '$lib/backend';
  import { t } from '$lib/i18n';
  import { said } from '$lib/i18n/said';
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
  <ul class="flex gap-2 overflow-x-auto px-3 pt-2.5" aria-label={t('Attached images')}>
    {#each shown as mention (mention)}
      <li class="bg-hover flex h-14 shrink-0 items-start rounded-md border">
        {#await backend.images.Attached(session.id, mention)}
          <span class="w-16"></span>
        {:then { thumbnail, problem }}
          {#if problem}
            <span
              class="text-muted flex h-full max-w-48 items-center gap-2 pl-2 text-xs"
              title={said(problem)}
            >
              <ImageOff size={15} class="shrink-0" /><span class="line-clamp-3 wrap-anywhere">
                {said(problem)}
              </span>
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
        <div class="flex h-full flex-col items-end justify-between">
          <IconButton
            icon={X}
            label={t('Remove {name}', { name: mention })}
            onclick={() => remove(mention)}
          />
          {#await backend.composer.Price(session.id, [mention]).catch(() => []) then [price]}
            {#if price?.tokens}<span class="text-muted px-1.5 pb-1 text-xs">
                {tokensInWords(price.tokens)}
              </span>{/if}
          {/await}
        </div>
      </li>
    {/each}
  </ul>
{/if}
