<script lang="ts">
  import { termsInWords } from '$features/extensions/terms';
  import type { SkillLoaded, Withholding } from '$lib/backend';
  import { t } from '$lib/i18n';
  import Note from '$lib/ui/Note.svelte';

  const { skill }: { skill: SkillLoaded } = $props();

  const terms = $derived(termsInWords(skill));
  const withheld: Record<Withholding, string> = {
    untrusted: t('Its permissions, hooks and commands are off, since the folder is not trusted.'),
    changed: t('Its permissions, hooks and commands are off, since it was written during this run.'),
    imported: t('Its permissions, hooks and commands are off, since the session was imported.'),
  };
</script>

<!-- @component What holds while a skill is active. -->
{#if terms.length > 0}
  <p class="text-muted text-sm wrap-anywhere">{t('Until the agent finishes:')} {terms.join(' · ')}</p>
{/if}
{#if skill.withheld}<Note tone="warning">{withheld[skill.withheld]}</Note>{/if}
