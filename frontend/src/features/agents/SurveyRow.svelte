<script lang="ts">
  import Library from '@lucide/svelte/icons/library';
  import type { RowProps } from '$features/session/rows';
  import { commands } from '$lib/commands.svelte';
  import { t } from '$lib/i18n';
  import Markdown from '$lib/markdown/Markdown.svelte';
  import Button from '$lib/ui/Button.svelte';

  const { event }: RowProps<'survey_ended'> = $props();

  const { shape, components, proposed } = $derived(event.data);
</script>

{#if shape}<div class="py-1.5"><Markdown text={shape} /></div>{/if}
<section class="my-1.5 flex flex-wrap items-center gap-2 rounded-lg border p-3" aria-label={t('Survey')}>
  <Library size={16} class="text-accent shrink-0" />
  <p class="min-w-32 flex-1">
    {t(
      '{components, plural, one {# component} other {# components}}, {proposed, plural, one {# proposed rule} other {# proposed rules}}',
      { components, proposed },
    )}
  </p>
  <Button onclick={() => commands.run('knowledge.open')}>{t('Open the knowledge')}</Button>
</section>
