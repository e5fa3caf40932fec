<script lang="ts">
  import BookOpen from '@lucide/svelte/icons/book-open';
  import FileLink from '$features/extensions/FileLink.svelte';
  import type { Expansion } from '$lib/backend';
  import { t } from '$lib/i18n';
  import ExactText from './ExactText.svelte';
  import Line from './Line.svelte';
  import SkillNote from './SkillNote.svelte';
  import { view } from './view.svelte';

  const { key, expansion }: { key: string; expansion: Expansion } = $props();

  const { name, kind, path } = $derived(expansion.skill);
  const open = $derived(view.isOpen(key));
  const label = $derived(
    {
      skill: t('Loaded the skill {name}', { name }),
      command: t('Expanded the command {name}', { name }),
      prompt: t('Expanded the prompt {name}', { name }),
    }[kind],
  );
</script>

<!-- @component What the model got in the place of a message that begins with a slash. -->
<Line icon={BookOpen} {label} {open} ontoggle={(next) => view.setOpen(key, next)} />
<div class="flex flex-col gap-1 pl-5.5 *:last:mb-1.5">
  {#if open}
    {#if path}<FileLink file={path} class="text-muted w-fit text-xs" />{/if}
    <ExactText text={expansion.text} label={t('What the agent was told')} />
  {/if}
  <SkillNote skill={expansion.skill} />
</div>
