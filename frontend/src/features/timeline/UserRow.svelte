<script lang="ts">
  import Pencil from '@lucide/svelte/icons/pencil';
  import SentMentions from '$features/composer/SentMentions.svelte';
  import { withoutIds } from '$features/composer/words';
  import SentImages from '$features/images/SentImages.svelte';
  import RedactButton from '$features/secrets/RedactButton.svelte';
  import type { UserEntry } from '$features/session/entries';
  import { feedHere } from '$features/session/here';
  import { picker } from '$features/sessions/picker.svelte';
  import { t } from '$lib/i18n';
  import IconButton from '$lib/ui/IconButton.svelte';
  import InspectButton from './InspectButton.svelte';
  import { view } from './view.svelte';

  const { entry }: { entry: UserEntry } = $props();

  const feed = feedHere();
  const text = $derived(withoutIds(entry.text, entry.mentions ?? []));
  /** A sub-agent's brief is often long, and seldom what one came for. */
  const [mostCharacters, mostLines] = feed.parent ? [300, 5] : [1200, 14];
  const long = $derived(entry.text.length > mostCharacters || entry.text.split('\n', 15).length > mostLines);
  const open = $derived(view.isOpen(entry.key));
</script>

<div class="group/source bg-hover relative mt-3 mb-1.5 rounded-lg px-3 py-2 normal-nums">
  <span class="sr-only">{feed.parent ? t('To the sub-agent:') : t('You:')}</span>
  <p
    class={[
      'wrap-anywhere whitespace-pre-wrap',
      long && !open && (feed.parent ? 'line-clamp-3' : 'line-clamp-10'),
    ]}
  >
    {text}
  </p>
  {#if long}
    <button
      type="button"
      class="text-muted hover:text-ink h-6 text-xs"
      aria-expanded={open}
      onclick={() => view.setOpen(entry.key, !open)}
    >
      {open ? t('Show less') : t('Show all')}
    </button>
  {/if}
  {#if entry.mentions}<SentMentions mentions={entry.mentions} />{/if}
  {#if entry.images}<SentImages images={entry.images} />{/if}
  <InspectButton eventId={entry.eventId} step={entry.step} floating>
    {#if !feed.elsewhere && !feed.parent}
      <IconButton
        icon={Pencil}
        label={t('Edit and run from here…')}
        onclick={() => (picker.editing = entry)}
      />
    {/if}
    <RedactButton />
  </InspectButton>
</div>
