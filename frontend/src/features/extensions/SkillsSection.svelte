<script lang="ts">
  import Badge from '$features/context/Badge.svelte';
  import type { SkillInfo } from '$lib/backend';
  import { formatTokens } from '$lib/format';
  import { t } from '$lib/i18n';
  import { listOf } from '$lib/i18n/list';
  import Item from './Item.svelte';
  import { skills } from './listings.svelte';
  import { openAt, shortPath } from './places';
  import Section from './Section.svelte';
  import { termsInWords } from './terms';
  import { scopeName } from './words';

  const all = $derived(skills.value?.skills ?? []);

  function costOf({ indexTokens, bodyTokens }: SkillInfo): string {
    const amounts = { index: formatTokens(indexTokens), body: formatTokens(bodyTokens) };
    return indexTokens > 0
      ? t('{index} tokens a request, {body} when used', amounts)
      : t('{body} tokens when used', amounts);
  }

  function caveatsOf({ withheld, hiddenBy, ignored }: SkillInfo): string[] {
    return [
      withheld && t('Its permissions, hooks and commands wait for trust.'),
      hiddenBy && t('{other} has the same name, and goes first.', { other: shortPath(hiddenBy) }),
      ignored?.length && t('Not understood in allowed-tools: {entries}', { entries: listOf(ignored) }),
    ].flatMap((caveat) => caveat || []);
  }
</script>

<Section id="skills" title={t('Skills and commands')} count={all.length} failure={skills.failure}>
  {#if all.length > 0}
    <ul>
      {#each all as skill, index (index)}
        <Item title={t('Open {path}', { path: skill.path })} onclick={() => openAt(skill.path)}>
          <span class="flex w-full items-center justify-between gap-2">
            <span class="truncate">{skill.byUser ? `/${skill.name}` : skill.name}</span>
            <Badge text={scopeName(skill.scope)} />
          </span>
          <span class="text-muted line-clamp-2 text-sm wrap-anywhere">{skill.description}</span>
          <span class="text-muted text-xs">
            {skill.kind === 'skill' ? t('Skill') : t('Command')} · {costOf(skill)}
          </span>
          {#each termsInWords(skill.terms) as term (term)}<span class="text-xs wrap-anywhere">
              {term}
            </span>{/each}
          {#each caveatsOf(skill) as caveat (caveat)}
            <span class="text-warning text-xs wrap-anywhere">{caveat}</span>
          {/each}
        </Item>
      {/each}
    </ul>
  {:else}
    <p class="text-muted px-3 text-sm">
      {t(
        'A folder with a SKILL.md in .transom/skills or .claude/skills teaches the agent a task. A Markdown file in .transom/commands becomes a / command.',
      )}
    </p>
  {/if}
</Section>
