<script lang="ts">
  import { session } from '$features/session/session.svelte';
  import { Attempt } from '$lib/attempt.svelte';
  import { commands } from '$lib/commands.svelte';
  import { t } from '$lib/i18n';
  import Button from '$lib/ui/Button.svelte';
  import Note from '$lib/ui/Note.svelte';
  import { changes } from './changes.svelte';
  import CommentCard from './CommentCard.svelte';
  import { commenting } from './commenting.svelte';
  import { reviewKeys } from './keys';
  import UncoveredNote from './UncoveredNote.svelte';

  const sending = new Attempt();
  const paths = $derived(new Set(changes.all.map(({ path }) => path)));
  /** Those whose file no longer differs. They are still to be sent or deleted. */
  const adrift = $derived(changes.loading ? [] : commenting.all.filter(({ path }) => !paths.has(path)));

  async function send(): Promise<void> {
    await sending.run(() => commenting.send());
    if (sending.succeeded) await commands.run('view.agent');
  }
</script>

<div class="bg-chrome shrink-0 divide-y border-t empty:hidden">
  {#if adrift.length > 0}
    <div class="max-h-[25vh] overflow-y-auto">
      {#each adrift as comment (comment.id)}<CommentCard {comment} adrift />{/each}
    </div>
  {/if}
  {#if changes.uncovered.length > 0}
    <div class="max-h-[20vh] overflow-y-auto px-3 py-1.5">
      <UncoveredNote uncovered={changes.uncovered} />
    </div>
  {/if}
  {#if sending.problem}<div class="px-3 py-1.5">
      <Note tone="danger">{t('Not sent. {problem}', { problem: sending.problem })}</Note>
    </div>{/if}
  {#if changes.all.length + commenting.written.length > 0}
    <div class="flex h-9 items-center gap-2 pr-2 pl-3">
      <ul
        class="text-muted flex h-5 min-w-0 flex-1 flex-wrap gap-x-3 overflow-hidden text-xs"
        aria-label={t('keyboard|Keys')}
      >
        {#each reviewKeys as { key, label } (key)}
          <li class="flex h-5 items-center gap-1">
            <kbd class="bg-surface w-4.5 rounded-sm border text-center font-sans">{key}</kbd>{label}
          </li>
        {/each}
      </ul>
      {#if commenting.written.length > 0}
        <Button variant="primary" disabled={sending.busy || session.elsewhere} onclick={send}>
          {t('Send {n, plural, one {# comment} other {# comments}}', { n: commenting.written.length })}
        </Button>
      {/if}
    </div>
  {/if}
</div>
