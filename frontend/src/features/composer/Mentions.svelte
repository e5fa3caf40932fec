<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import { tabs } from '$features/editor/tabs.svelte';
  import { draft } from '$features/session/draft.svelte';
  import { session } from '$features/session/session.svelte';
  import { slash } from '$features/session/slash.svelte';
  import { settings } from '$features/settings/settings.svelte';
  import { backend, type MentionPrice, onPush } from '$lib/backend';
  import { t } from '$lib/i18n';
  import { said } from '$lib/i18n/said';
  import { coalesced } from '$lib/turns';
  import IconButton from '$lib/ui/IconButton.svelte';
  import Note from '$lib/ui/Note.svelte';
  import { namesResource, withoutPiece } from './pieces';
  import Price from './Price.svelte';
  import { iconOf, nameOf, shortName } from './words';

  /** The piece that the caret is in, which may not be whole yet. */
  const { typing }: { typing: string } = $props();

  let prices = $state.raw<MentionPrice[]>([]);
  let outdated = false;

  const mayMention = $derived(draft.text.includes('@') && !slash.isCommand(draft.text));
  const shown = $derived(
    prices.filter(
      ({ mention, missing }) =>
        mayMention &&
        draft.text.includes(mention.written) &&
        !(missing && typing.startsWith(mention.written)),
    ),
  );
  const unsaved = $derived(new Set(tabs.unsaved.map(({ realPath }) => realPath)));

  const look = coalesced(async () => {
    try {
      const named = mayMention ? await backend.composer.Mentions(draft.text) : [];
      // A resource's price takes a request to its server, so it is asked for once, when the name is whole.
      const known = prices.filter(({ mention, tokens }) => mention.kind === 'resource' && tokens > 0);
      const knownAs = (piece: string) => known.find(({ mention }) => mention.written === piece);
      const pieces = named.filter(
        (piece) => !typing.startsWith(piece) || !namesResource(piece) || knownAs(piece),
      );
      if (!outdated && pieces.join('\n') === prices.map(({ mention }) => mention.written).join('\n')) return;
      outdated = false;
      const wanted = pieces.filter((piece) => !knownAs(piece));
      const fresh = wanted.length > 0 ? await backend.composer.Price(session.id, wanted) : [];
      prices = pieces.flatMap((piece) => knownAs(piece) ?? fresh[wanted.indexOf(piece)] ?? []);
    } catch {
      // Sending says what is wrong.
      prices = [];
    }
  });

  function priceAgain(): void {
    outdated = true;
    if (mayMention) void look();
  }

  $effect(() => {
    void [draft.text, typing];
    void look();
  });
  $effect(() => {
    void [settings.all, session.transcript.writes, session.transcript.limits, unsaved];
    priceAgain();
  });
  $effect(() => onPush('files', priceAgain));
  $effect(() => onPush('extensions', priceAgain));

  function remove(piece: string): void {
    draft.text = withoutPiece(draft.text, piece);
    draft.wantsFocus = true;
  }
</script>

<!-- @component The files, folders, excerpts and resources that the draft names, with what each would cost. -->
{#if shown.length > 0}
  <div class="flex max-h-[35vh] flex-col gap-1.5 overflow-y-auto px-2 pt-2">
    <ul class="flex max-h-[18vh] shrink-0 flex-wrap gap-1 overflow-y-auto" aria-label={t('Mentions')}>
      {#each shown as price (price.mention.written)}
        {const mention = $derived(price.mention)}
        {const Icon = $derived(iconOf(mention))}
        <li
          class={[
            'flex max-w-full items-center gap-1.5 rounded-md border pl-1.5 text-sm',
            price.missing ? 'border-dashed' : 'bg-hover',
          ]}
          title={nameOf(mention)}
        >
          <Icon size={13} class="text-muted shrink-0" />
          <span class="truncate">{shortName(mention)}</span>
          <Price {price} />
          <IconButton
            icon={X}
            class="-ml-1"
            label={t('Remove {name}', { name: nameOf(mention) })}
            onclick={() => remove(mention.written)}
          />
        </li>
      {/each}
    </ul>
    {#each shown as { mention, problem } (mention.written)}
      {const name = $derived(nameOf(mention))}
      {#if problem}
        <Note tone="warning">
          {t('{name} can’t be attached: {reason}.', { name, reason: said(problem) })}
        </Note>
      {:else if mention.guarded}
        <Note tone="warning">
          {t('{name} may hold secrets or is outside the project. The model will get it.', { name })}
        </Note>
      {:else if mention.kind === 'file' && unsaved.has(mention.path ?? '')}
        <Note tone="warning">
          {t('{name} has unsaved changes. The model gets the saved file.', { name })}
        </Note>
      {/if}
    {/each}
  </div>
{/if}
