<script lang="ts">
  import Check from '@lucide/svelte/icons/check';
  import ListChecks from '@lucide/svelte/icons/list-checks';
  import LineCounts from '$features/changes/LineCounts.svelte';
  import SentImages from '$features/images/SentImages.svelte';
  import CausedErrors from '$features/language/CausedErrors.svelte';
  import RewindButton from '$features/rewind/RewindButton.svelte';
  import type { Call } from '$features/session/entries';
  import { feedHere } from '$features/session/here';
  import { showSettings } from '$features/settings/form.svelte';
  import { openFileOf } from '$features/worktree/files';
  import { formatDuration } from '$lib/format';
  import { t } from '$lib/i18n';
  import Button from '$lib/ui/Button.svelte';
  import BlockedNote from './BlockedNote.svelte';
  import CallDetails from './CallDetails.svelte';
  import { changesOf, diffsOf } from './changed';
  import ChangedRow from './ChangedRow.svelte';
  import CommandBlock from './CommandBlock.svelte';
  import DiffBlock from './DiffBlock.svelte';
  import FileDiffs from './FileDiffs.svelte';
  import { iconOf } from './icons';
  import Line from './Line.svelte';
  import OutsideCall from './OutsideCall.svelte';
  import Progress from './Progress.svelte';
  import SkillNote from './SkillNote.svelte';
  import { view } from './view.svelte';
  import { explanationOf, fileOf, lacksSearchService, outcomeOf, splitAround, summaryOf } from './words';

  /** `held` is for a call that waits for the user while its card is not here. */
  const { call, held = false }: { call: Call; held?: boolean } = $props();

  const feed = feedHere();
  const { result, intent } = $derived(call);
  const summary = $derived(summaryOf(call));
  const path = $derived(fileOf(call));
  /** A command that the line might cut short gets a block of its own. */
  const command = $derived(
    intent?.command && !/^[ -~]{1,24}$/.test(intent.command) ? intent.command : undefined,
  );
  const [lead, subject, trail] = $derived(splitAround(summaryOf(call, command), path ?? intent?.command));
  const outcome = $derived(outcomeOf(call));
  const open = $derived(view.isOpen(call.key));
  // Between the approval and the result, the diff stays where it was.
  const diff = $derived(result ? result.display.diff : held ? undefined : intent?.diff);
  const diffs = $derived(result ? (result.display.diffs ?? []) : diffsOf(intent));
  const outside = $derived(intent?.effect === 'call' || intent?.effect === 'fetch');
  const output = $derived(outside ? '' : result ? result.display.output : call.output);
  const explanation = $derived(explanationOf(call));
  const changed = $derived(changesOf(call));
  const blocked = $derived(result?.display.blocked ? intent?.command : undefined);
</script>

<Line
  icon={call.ofTransom && call.name === 'shell' ? ListChecks : iconOf(call.name)}
  label={summary}
  {open}
  busy={!result && !held}
  ontoggle={(next) => view.setOpen(call.key, next)}
>
  {#snippet words()}
    <span class={subject ? 'shrink-0' : 'overflow-hidden text-ellipsis'}>{lead}</span>
    {#if subject && path}
      <button
        type="button"
        class="text-ink relative h-6 truncate rounded-sm underline-offset-2 hover:underline"
        title={t('Open {path}', { path })}
        onclick={() => openFileOf(feed, path, result?.display.line)}
      >
        {path}
      </button>
    {:else if subject}
      <code class="text-ink truncate font-mono text-sm">{subject}</code>
    {/if}
    <span class="flex-1 overflow-hidden text-ellipsis">{trail}</span>
  {/snippet}
  {#if !feed.parent && !call.ofTransom}
    <RewindButton
      step={call.step}
      class="relative -mr-1 opacity-0 group-hover/line:opacity-100 focus-visible:opacity-100"
    />
  {/if}
  {#if held}<span class="text-accent font-medium">{t('Needs you')}</span>{/if}
  {#if intent?.escapes && call.startedAt}<span class="text-warning">{t('Outside the sandbox')}</span>{/if}
  {#if diff}<LineCounts added={diff.added} removed={diff.removed} />{/if}
  {#if outcome}
    <span class={['font-medium', result?.outcome === 'failed' && 'text-danger']}>{outcome}</span>
  {:else if result?.display.exitCode === 0}
    <Check size={13} class="text-success" role="img" aria-label={t('Exit {code}', { code: 0 })} />
  {/if}
  <!-- A call that a crash cut short has no duration. -->
  {#if result && call.startedAt && (result.durationMs > 0 || result.outcome !== 'cancelled')}{formatDuration(
      result.durationMs,
    )}{/if}
</Line>
{#if open || diff || diffs.length > 0 || command || output || explanation || changed || blocked || outside || call.progress || result?.images || call.skill}
  <div class="flex flex-col gap-1 pl-5.5 has-[*]:pt-0.5 has-[*]:pb-1.5">
    {#if open}<CallDetails {call} />{:else if outside}<OutsideCall {call} />{/if}
    {#if call.progress}<Progress text={call.progress} />{/if}
    {#if call.skill}<SkillNote skill={call.skill} />{/if}
    {#if result?.images}<div class="-mt-1.5"><SentImages images={result.images} /></div>{/if}
    {#if diff}<DiffBlock key={call.key} {diff} folded={14} />{/if}
    <FileDiffs key={call.key} {diffs} folded={8} />
    {#if result?.display.errors}<CausedErrors display={result.display} />{/if}
    {#if command || output}<CommandBlock key={call.key} {command} {output} />{/if}
    {#if explanation && !open}<p class="text-muted line-clamp-2 text-sm wrap-anywhere">{explanation}</p>{/if}
    {#if lacksSearchService(call)}
      <Button class="h-6! w-fit" onclick={() => showSettings('web.')}>{t('Choose a search service')}</Button>
    {/if}
    {#if changed}<ChangedRow key="{call.key}-changed" {changed} />{/if}
    {#if blocked && !call.ofTransom}<BlockedNote command={blocked} folder={intent?.path} />{/if}
  </div>
{/if}
