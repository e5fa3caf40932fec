<script lang="ts">
  import Badge from '$features/context/Badge.svelte';
  import { session } from '$features/session/session.svelte';
  import { argumentsInBrief } from '$features/timeline/arguments';
  import { view } from '$features/timeline/view.svelte';
  import { revealHidden, summaryBesideCommand } from '$features/timeline/words';
  import type { AuditEntry } from '$lib/backend';
  import { formatMoment } from '$lib/format';
  import { language, rich, t } from '$lib/i18n';
  import Phrase from '$lib/i18n/Phrase.svelte';
  import { said } from '$lib/i18n/said';
  import { audit } from './audit.svelte';
  import { marksOf, rowEventOf, verdictOf } from './rows';

  const { entry }: { entry: AuditEntry } = $props();

  const kinds = {
    created: { letter: 'A', color: 'text-success', words: t('file|created') },
    modified: { letter: 'M', color: 'text-warning', words: t('file|modified') },
    deleted: { letter: 'D', color: 'text-danger', words: t('file|deleted') },
  };
  const layers: Record<string, string> = {
    default: t('layer|default'),
    user: t('layer|user'),
    project: t('layer|project'),
    session: t('layer|session'),
    environment: t('layer|environment'),
  };
  const page = 200;

  const { ruling, files } = $derived(entry);
  const subject = $derived(entry.command ?? entry.address ?? argumentsInBrief(entry.arguments ?? ''));
  const layer = $derived(layers[ruling.layer ?? ''] ?? ruling.layer ?? '');
  const shown = $derived(audit.filesShown.get(entry.eventId) ?? 4);
  const clock = $derived(new Date(entry.time).toLocaleTimeString(language, { hourCycle: 'h23' }));
</script>

<article
  class="hover:bg-hover relative grid grid-cols-[--spacing(14)_minmax(0,1fr)] gap-x-3 gap-y-1 border-b px-3 py-2 text-sm wrap-anywhere @xl:grid-cols-[--spacing(14)_minmax(0,3fr)_minmax(0,2fr)]"
>
  <div class="text-muted row-span-2 text-xs/4.5 whitespace-nowrap @xl:row-span-1">
    <time class="block" datetime={entry.time} title={formatMoment(entry.time)}>{clock}</time>
    {#if entry.step > 0}{t('Step {step}', { step: entry.step })}{/if}
  </div>
  <div>
    <div class="flex flex-wrap items-center gap-x-1.5">
      <button
        type="button"
        class="outline-accent text-left font-medium outline-none after:absolute after:inset-0 after:-outline-offset-2 after:outline-inherit focus-visible:after:outline-2 focus-visible:after:outline-solid"
        title={t('Show in the timeline')}
        onclick={() => view.reveal(rowEventOf(entry, session.transcript.entries))}
      >
        {revealHidden(summaryBesideCommand(entry.summary, entry.command))}
      </button>
      {#each marksOf(entry) as mark (mark)}<Badge text={mark} />{/each}
    </div>
    {#if subject}
      <code class="line-clamp-4 font-mono whitespace-pre-wrap">{revealHidden(subject)}</code>
    {/if}
    {#if files.length > 0}
      <ul aria-label={t('Files')} class="text-muted">
        {#each files.slice(0, shown) as { path, kind, uncertain }, index (index)}
          <li class="flex gap-1.5">
            <span
              role="img"
              aria-label={kinds[kind].words}
              class={['w-3 shrink-0 font-mono', kinds[kind].color]}
            >
              {kinds[kind].letter}
            </span>
            <span>
              {uncertain ? t('{path} (origin uncertain)', { path: revealHidden(path) }) : revealHidden(path)}
            </span>
          </li>
        {/each}
      </ul>
    {/if}
    {#if files.length > shown}
      <button
        type="button"
        class="text-muted hover:text-ink relative underline underline-offset-2"
        onclick={() => audit.filesShown.set(entry.eventId, shown + page)}
      >
        {t('{n, plural, one {# more file} other {# more files}}', { n: files.length - shown })}
      </button>
    {/if}
  </div>
  <div>
    <p class={[entry.outcome === 'denied' && 'text-danger']}>{verdictOf(entry)}</p>
    {#if ruling.by === 'hook'}
      <code class="text-muted line-clamp-2 font-mono">{revealHidden(ruling.rule ?? '')}</code>
      <p class="text-muted line-clamp-3">{revealHidden(said(ruling.reason))}</p>
    {:else if ruling.rule}
      <p class="text-muted">
        {#snippet rule()}<code class="font-mono">{revealHidden(ruling.rule ?? '')}</code>{/snippet}
        <Phrase parts={rich('{rule} in the {layer} layer', { rule, layer })} />
      </p>
    {:else if entry.callId}
      <p class="text-muted line-clamp-3">{revealHidden(said(ruling.reason))}</p>
    {/if}
  </div>
</article>
