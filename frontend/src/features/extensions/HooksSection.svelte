<script lang="ts">
  import Badge from '$features/context/Badge.svelte';
  import { occasionOf } from '$features/timeline/hooks';
  import { revealHidden } from '$features/timeline/words';
  import { t } from '$lib/i18n';
  import Note from '$lib/ui/Note.svelte';
  import Item from './Item.svelte';
  import { hooks } from './listings.svelte';
  import { isInProject, openAt, shortPath } from './places';
  import Section from './Section.svelte';
  import { scopeName } from './words';

  const all = $derived(hooks.value?.hooks ?? []);
</script>

<Section id="hooks" title={t('Hooks')} count={all.length} failure={hooks.failure}>
  {#if hooks.value?.offBy}
    <div class="px-3 pb-1">
      <Note tone="warning">
        {t('All hooks are switched off by {source}.', { source: hooks.value.offBy })}
      </Note>
    </div>
  {/if}
  {#if all.length > 0}
    <ul>
      {#each all as { event, matcher, command, timeoutSeconds, file, line, withheld }, index (index)}
        <Item title={t('Open {path}', { path: `${file}:${line}` })} onclick={() => openAt(file, line)}>
          <span class="flex w-full items-center justify-between gap-2">
            <span class="truncate">{occasionOf(event)} <span class="text-muted">{matcher}</span></span>
            <Badge text={scopeName(isInProject(file) ? 'project' : 'user')} />
          </span>
          <code class="line-clamp-2 font-mono text-xs wrap-anywhere">{revealHidden(command)}</code>
          <span class="text-muted truncate text-xs">
            {shortPath(file)}:{line} · {t('up to {seconds, number}s', { seconds: timeoutSeconds })}
          </span>
          {#if withheld}<span class="text-warning text-xs">{t('Waiting for trust')}</span>{/if}
        </Item>
      {/each}
    </ul>
  {:else}
    <p class="text-muted px-3 text-sm">
      {t(
        'Hooks run your commands around calls and messages, to guard, format or add context. They go in .transom/settings.json or .claude/settings.json.',
      )}
    </p>
  {/if}
</Section>
