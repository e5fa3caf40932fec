<script lang="ts">
  import Sparkles from '@lucide/svelte/icons/sparkles';
  import { isComposing } from '$features/composer/keys';
  import { settings } from '$features/settings/settings.svelte';
  import { commands } from '$lib/commands.svelte';
  import { notices } from '$lib/notices.svelte';
  import { matchesShortcut, shortcutLabel } from '$lib/shortcut';
  import Button from '$lib/ui/Button.svelte';
  import Note from '$lib/ui/Note.svelte';
  import Spinner from '$lib/ui/Spinner.svelte';
  import { commitForm as form } from './commit.svelte';
  import Problem from './Problem.svelte';
  import { repository } from './repository.svelte';

  const shortcut = 'Mod+Enter';

  const obstacle = $derived.by(() => {
    if (repository.status?.conflicted) return 'Resolve the conflicts first.';
    if (!form.hasStaged) return 'Stage the files to commit first.';
    return form.message.trim() ? '' : 'Write a message first.';
  });

  function onkeydown(event: KeyboardEvent): void {
    if (!matchesShortcut(event, shortcut) || isComposing(event)) return;
    event.preventDefault();
    if (form.canCommit) void form.commit();
    else if (!form.busy) form.problem = obstacle;
  }
</script>

<!-- An unseen copy of the text gives the field its height. -->
<div class="relative shrink-0 text-sm">
  <div
    class="invisible max-h-40 min-h-13 overflow-hidden border px-2 py-1.5 wrap-break-word whitespace-pre-wrap"
    aria-hidden="true"
  >
    {`${form.message} `}
  </div>
  <textarea
    aria-label="Commit message"
    placeholder="Message ({shortcutLabel(shortcut)} to commit)"
    class="field absolute inset-0 h-full resize-none py-1.5"
    data-autofocus
    readonly={form.busy !== undefined}
    bind:value={form.message}
    {onkeydown}></textarea>
</div>
<div class="flex shrink-0 flex-wrap items-center gap-2">
  {#if form.busy}
    <span role="status" class="text-muted flex flex-1 items-center gap-1.5 text-sm">
      <Spinner size={13} />{form.busy === 'draft' ? 'Drafting…' : 'Committing…'}
    </span>
    <Button onclick={() => form.stop().catch(notices.report)}>Stop</Button>
  {:else}
    <Button
      class="grow"
      disabled={!form.canDraft}
      title="Send the staged diff to the model for a message"
      onclick={() => commands.run('git.draft')}
    >
      <Sparkles size={13} />Draft message
    </Button>
    <Button
      variant="primary"
      class="grow"
      disabled={!form.canCommit}
      title={obstacle || `Commit what is staged (${shortcutLabel(shortcut)})`}
      onclick={() => commands.run('git.commit')}
    >
      Commit
    </Button>
  {/if}
</div>
<Problem text={form.problem.includes('\n') ? form.problem : settings.inWords(form.problem)} />
{#if form.done}<Note tone="success">{form.done}</Note>{/if}
{#if form.skipped}<Note tone="warning">{form.skipped}</Note>{/if}
{#if /not trusted|Trust this folder/.test(form.skipped + form.problem)}
  <Button onclick={() => commands.run('trust.review')}>Folder trust…</Button>
{/if}
