<script lang="ts">
  import { untrack } from 'svelte';
  import Words from '$features/tasks/edit/Words.svelte';
  import { backend, type ProjectRule } from '$lib/backend';
  import { t } from '$lib/i18n';
  import EntryDialog from './EntryDialog.svelte';
  import { EntryForm } from './form.svelte';
  import ListField from './ListField.svelte';
  import TextField from './TextField.svelte';

  const { rule, onclose }: { rule: ProjectRule; onclose: () => void } = $props();

  const form = new EntryForm(
    untrack(() => rule),
    {
      latest: async () => (await backend.knowledge.List()).rules.find(({ id }) => id === rule.id),
      write: backend.knowledge.SaveRule,
    },
  );
</script>

<EntryDialog
  title={rule.id ? t('Edit the rule') : t('Add a rule')}
  description={t(
    'An active rule reaches the agent when its paths or tags fit the work. With neither, it always does.',
  )}
  {form}
  {onclose}
>
  <TextField
    first
    rows={3}
    label={t('Rule')}
    placeholder={t('What to do, or to avoid')}
    problem={form.problemAt('text')}
    bind:value={form.entry.text}
  />
  <TextField
    rows={2}
    label={t('Why')}
    problem={form.problemAt('rationale')}
    bind:value={form.entry.rationale}
  />
  <ListField label={t('Paths')}>
    <Words
      addLabel={t('Add a path or glob')}
      problemAt={(index) => form.problemAt('paths', index)}
      bind:words={form.entry.paths}
    />
  </ListField>
  <ListField label={t('Tags')}>
    <Words
      addLabel={t('Add a tag')}
      problemAt={(index) => form.problemAt('tags', index)}
      bind:words={form.entry.tags}
    />
  </ListField>
</EntryDialog>
