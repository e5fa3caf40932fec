<script lang="ts">
  import ShieldQuestionMark from '@lucide/svelte/icons/shield-question-mark';
  import LineCounts from '$features/changes/LineCounts.svelte';
  import { allowShortcut, denyShortcut } from '$features/session/commands';
  import { draft } from '$features/session/draft.svelte';
  import type { Call } from '$features/session/entries';
  import { isPlainEnter } from '$features/composer/keys';
  import { session } from '$features/session/session.svelte';
  import type { Intent } from '$lib/backend';
  import { matchesShortcut, shortcutLabel } from '$lib/shortcut';
  import Button from '$lib/ui/Button.svelte';
  import CommandBlock from './CommandBlock.svelte';
  import DiffBlock from './DiffBlock.svelte';
  import { revealHidden, summaryBesideCommand } from './words';

  const { call, intent }: { call: Call; intent: Intent } = $props();

  function decide(allowed: boolean): void {
    void session.decide(allowed);
    draft.wantsFocus = true;
  }

  /** The second click of a double click would land on the next request, unread. */
  function onButton(event: MouseEvent, allowed: boolean): void {
    if (event.detail <= 1) decide(allowed);
  }

  /** So would a shortcut that is held down. */
  function ignoreRepeat(event: KeyboardEvent): void {
    if (event.repeat && matchesShortcut(event, allowShortcut)) event.preventDefault();
  }

  function reportSight(card: Element): () => void {
    const observer = new IntersectionObserver(
      (changes) => {
        session.permissionInSight = (changes.at(-1)?.intersectionRatio ?? 0) > 0;
      },
      { threshold: [0, 0.01] },
    );
    session.permissionInSight = false;
    observer.observe(card);
    return () => {
      observer.disconnect();
      session.permissionInSight = false;
    };
  }
</script>

<svelte:document onkeydowncapture={ignoreRepeat} />

<section
  class="border-accent bg-raised my-1.5 flex flex-col gap-2 rounded-lg border p-3"
  aria-label="Permission request"
  {@attach reportSight}
>
  <div class="flex gap-2">
    <ShieldQuestionMark size={16} class="text-accent mt-0.5 shrink-0" />
    <div class="min-w-0 flex-1 wrap-anywhere">
      <p class="font-medium">{revealHidden(summaryBesideCommand(intent.summary, intent.command))}</p>
      <p class="text-muted text-sm">{call.reason}</p>
    </div>
    {#if intent.diff}<span class="mt-0.5">
        <LineCounts added={intent.diff.added} removed={intent.diff.removed} />
      </span>{/if}
  </div>
  {#if intent.diff}<DiffBlock key={call.key} diff={intent.diff} folded={40} />{/if}
  {#if intent.command}
    <CommandBlock key={call.key} command={intent.command} />
    {#if intent.path && intent.path !== '.'}<p class="text-muted text-sm wrap-anywhere">
        In {intent.path}
      </p>{/if}
  {/if}
  {#if session.elsewhere}
    <p class="text-muted text-sm">Waiting for an answer in the other process.</p>
  {:else}
    <input
      class="field"
      aria-label="Note to send with Deny"
      placeholder="If you deny, say what to do instead (optional)"
      bind:value={session.note}
      onkeydown={(event) => isPlainEnter(event) && session.note.trim() && decide(false)}
    />
    <div class="@container flex gap-2">
      <Button variant="primary" onclick={(event) => onButton(event, true)}>
        Allow <kbd class="font-sans text-xs font-normal">{shortcutLabel(allowShortcut)}</kbd>
      </Button>
      <Button title={shortcutLabel(denyShortcut)} onclick={(event) => onButton(event, false)}>
        Deny <kbd class="text-muted hidden font-sans text-xs font-normal @[330px]:inline">
          {shortcutLabel(denyShortcut)}
        </kbd>
      </Button>
    </div>
  {/if}
</section>
