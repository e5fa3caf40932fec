<script lang="ts">
  import type { FoundTranscript } from '$lib/backend';
  import { formatMoment } from '$lib/format';
  import { t } from '$lib/i18n';

  interface Props {
    found: FoundTranscript[];
    /** The files that are ticked. */
    ticked: string[];
    disabled: boolean;
  }

  let { found, ticked = $bindable(), disabled }: Props = $props();

  // Not translated: they are names.
  const names = { transom: 'Transom', claude: 'Claude Code', codex: 'Codex' };
  const fresh = $derived(found.filter(({ session }) => !session).map(({ file }) => file));
  const all = $derived(fresh.length > 0 && ticked.length === fresh.length);
</script>

<div role="group" aria-label={t('Found for this project')} class="flex min-h-0 flex-col rounded-lg border">
  <label class="flex items-center gap-2.5 border-b px-3 py-1.5 text-sm font-medium">
    <input
      type="checkbox"
      checked={all}
      indeterminate={!all && ticked.length > 0}
      disabled={disabled || fresh.length === 0}
      onchange={() => (ticked = all ? [] : fresh)}
    />
    {t('All that were found for this project')}
  </label>
  <div class="min-h-0 overflow-y-auto py-1">
    {#each found as { file, source, title, updated, messages, session } (file)}
      <label class={['flex items-center gap-2.5 px-3 py-1', !session && 'hover:bg-hover']} title={file}>
        <input type="checkbox" value={file} bind:group={ticked} disabled={disabled || Boolean(session)} />
        <span class="min-w-0 flex-1">
          <span class="block truncate">{title}</span>
          <span class="text-muted block truncate text-xs">
            {names[source]} · {formatMoment(updated)} · {t(
              '{n, plural, one {# message} other {# messages}}',
              { n: messages },
            )}
          </span>
        </span>
        {#if session}<span class="text-muted shrink-0 text-xs">{t('Imported')}</span>{/if}
      </label>
    {/each}
  </div>
</div>
