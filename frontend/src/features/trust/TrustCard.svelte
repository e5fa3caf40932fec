<script lang="ts">
  import ShieldQuestionMark from '@lucide/svelte/icons/shield-question-mark';
  import { sandbox } from '$features/permission/sandbox.svelte';
  import { project } from '$features/project/project.svelte';
  import { draft } from '$features/session/draft.svelte';
  import { session } from '$features/session/session.svelte';
  import { Attempt } from '$lib/attempt.svelte';
  import type { Trust } from '$lib/backend';
  import { commands } from '$lib/commands.svelte';
  import { rich, t } from '$lib/i18n';
  import Phrase from '$lib/i18n/Phrase.svelte';
  import { notices } from '$lib/notices.svelte';
  import Button from '$lib/ui/Button.svelte';
  import Note from '$lib/ui/Note.svelte';
  import { trust } from './trust.svelte';
  import TrustItems from './TrustItems.svelte';

  const { now }: { now: Trust } = $props();

  const answering = new Attempt();
  let auto = $state(false);

  // One who goes on working without an answer gets the room back.
  const turnsBefore = session.turns;
  const folded = $derived(session.turns !== turnsBefore && !trust.reopened);
  const { name } = $derived(project.info);
  const about = $derived.by(() => {
    if (now.items.length === 0)
      return t('It has no settings or programs of its own. If it gains any, you are asked again.');
    if (now.agentsWait) return t('You trust it, but its new or changed agents wait until you do again.');
    if (now.trusted) return t('You trust it, so these are in use.');
    if (now.lapsed) return t('These have changed since you trusted it, and are not used until you do again.');
    return t(
      'It brings these, which can run programs or change settings. They are not used until you trust it.',
    );
  });

  async function answer(give: () => Promise<void>): Promise<void> {
    if (answering.busy) return;
    await answering.run(give);
    if (trust.asking) return;
    // The card has gone, so a failure to set the mode needs another place.
    if (answering.problem) notices.report(answering.problem);
    draft.wantsFocus = true;
  }

  function takeFocus(card: HTMLElement): void {
    if (!trust.wantsFocus) return;
    trust.wantsFocus = false;
    card.focus();
  }
</script>

{#snippet how()}<span class={[!sandbox.inAuto.safe && 'text-warning']}>{sandbox.inAuto.how}</span>{/snippet}

{#if folded}
  <div class="bg-chrome flex h-8 shrink-0 items-center gap-2 border-b pr-2 pl-4 text-sm">
    <ShieldQuestionMark size={14} class="text-warning shrink-0" />
    <p class="text-muted min-w-0 flex-1 truncate">{t('This folder is restricted until you trust it.')}</p>
    <Button variant="quiet" class="h-6!" onclick={() => commands.run('trust.review')}>{t('Decide…')}</Button>
  </div>
{:else}
  <section
    aria-label={t('Folder trust')}
    tabindex="-1"
    class="bg-chrome flex max-h-[55%] shrink-0 justify-center border-b -outline-offset-2"
    {@attach takeFocus}
  >
    <div class="flex w-full max-w-3xl min-w-0 flex-col gap-2 overflow-y-auto px-4 py-3">
      <div class="flex gap-2">
        <ShieldQuestionMark size={16} class="text-warning mt-0.5 shrink-0" />
        <div class="min-w-0 wrap-anywhere">
          <h2 class="font-medium">
            {now.lapsed ? t('Do you still trust {name}?', { name }) : t('Do you trust {name}?', { name })}
          </h2>
          <p class="text-muted text-sm">
            {about}
            {t('Language servers, which may run its code, start only with your trust.')}
          </p>
        </div>
      </div>
      {#if now.items.length > 0}<TrustItems trust={now} />{/if}
      {#if trust.offersAuto && sandbox.state.value}
        <label class="flex items-start gap-2 text-sm">
          <input type="checkbox" class="mt-0.5" bind:checked={auto} />
          <span>
            <Phrase parts={rich('Auto mode: let the agent work on its own, {how}', { how })} />
          </span>
        </label>
      {/if}
      <div class="bg-chrome sticky -bottom-3 -my-2 flex flex-wrap gap-2 py-2">
        <Button variant="primary" onclick={() => answer(() => trust.grant(auto && trust.offersAuto))}>
          {t('verb|Trust')}
        </Button>
        <Button onclick={() => answer(() => trust.refuse())}>{t('Don’t trust')}</Button>
        {#if !now.ask}
          <Button
            variant="quiet"
            class="ml-auto"
            onclick={() => answer(async () => void (trust.reopened = false))}
          >
            {t('Cancel')}
          </Button>
        {/if}
      </div>
      {#if answering.problem}<Note tone="danger">{answering.problem}</Note>{/if}
    </div>
  </section>
{/if}
