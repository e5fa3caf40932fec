<script lang="ts">
  import Sparkles from '@lucide/svelte/icons/sparkles';
  import { isComposing } from '$features/composer/keys';
  import { settings } from '$features/settings/settings.svelte';
  import { commands } from '$lib/commands.svelte';
  import { t } from '$lib/i18n';
  import { english } from '$lib/i18n/said';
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
    if (repository.status?.conflicted) return t('Resolve the conflicts first.');
    if (!form.hasStaged) return t('Stage the files to commit first.');
    return form.message.trim() ? '' : t('Write a message first.');
  });

  const wantsTrust = $derived(
    [form.skipped, form.problem].some((text) => /not trusted|Trust this folder/.test(english(text))),
  );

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
    aria-label={t('Commit message')}
    placeholder={t('Message ({keys} to commit)', { keys: shortcutLabel(shortcut) })}
    class="field absolute inset-0 h-full resize-none py-1.5"
    data-autofocus
    readonly={form.busy !== undefined}
    bind:value={form.message}
    {onkeydown}></textarea>
</div>
<div class="flex shrink-0 flex-wrap items-center gap-2">
  {#if form.busy}
    <span role="status" class="text-muted flex flex-1 items-center gap-1.5 text-sm">
      <Spinner size={13} />{form.busy === 'draft' ? t('Drafting…') : t('Committing…')}
    </span>
    <Button onclick={() => form.stop().catch(notices.report)}>{t('Stop')}</Button>
  {:else}
    <Button
      class="grow"
      disabled={!form.canDraft}
      title={t('Send the staged diff to the model for a message')}
      onclick={() => commands.run('git.draft')}
    >
      <Sparkles size={13} />{t('Draft message')}
    </Button>
    <Button
      variant="primary"
      class="grow"
      disabled={!form.canCommit}
      title={obstacle || t('Commit what is staged ({keys})', { keys: shortcutLabel(shortcut) })}
      onclick={() => commands.run('git.commit')}
    >
      {t('Commit')}
    </Button>
  {/if}
</div>
<Problem text={form.problem.includes('\n') ? form.problem : settings.inWords(form.problem)} />
{#if form.done}<Note tone="success">{form.done}</Note>{/if}
{#if form.skipped}<Note tone="warning">{form.skipped}</Note>{/if}
{#if wantsTrust}
  <Button onclick={() => commands.run('trust.review')}>{t('Folder trust…')}</Button>
{/if}
