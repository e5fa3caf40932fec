<script lang="ts">
  import { untrack } from 'svelte';
  import Links from '$features/tasks/edit/Links.svelte';
  import Words from '$features/tasks/edit/Words.svelte';
  import { backend, type Component } from '$lib/backend';
  import { t } from '$lib/i18n';
  import EntryDialog from './EntryDialog.svelte';
  import { EntryForm } from './form.svelte';
  import ListField from './ListField.svelte';
  import TextField from './TextField.svelte';

  const { component, all, onclose }: { component: Component; all: Component[]; onclose: () => void } =
    $props();

  const others = $derived(all.filter(({ id }) => id !== component.id));
  const form = new EntryForm(
    untrack(() => component),
    {
      latest: async () => (await backend.knowledge.List()).components.find(({ id }) => id === component.id),
      write: backend.knowledge.SaveComponent,
    },
  );
</script>

<EntryDialog
  title={component.id ? t('Edit the component') : t('Add a component')}
  description={t('A part of the architecture. The agent hears of it when the work touches its paths.')}
  {form}
  {onclose}
>
  <TextField first label={t('Name')} problem={form.problemAt('name')} bind:value={form.entry.name} />
  <TextField
    rows={3}
    label={t('What it is for')}
    problem={form.problemAt('responsibility')}
    bind:value={form.entry.responsibility}
  />
  <ListField label={t('Paths')}>
    <Words
      addLabel={t('Add a path or glob')}
      problemAt={(index) => form.problemAt('paths', index)}
      bind:words={form.entry.paths}
    />
  </ListField>
  {#if others.length > 0 || form.entry.dependsOn.length > 0}
    <ListField label={t('Uses')}>
      <Links
        addLabel={t('Add a dependency')}
        options={others}
        problemAt={(index) => form.problemAt('dependsOn', index)}
        bind:ids={form.entry.dependsOn}
      />
    </ListField>
  {/if}
  <ListField label={t('Tags')}>
    <Words
      addLabel={t('Add a tag')}
      problemAt={(index) => form.problemAt('tags', index)}
      bind:words={form.entry.tags}
    />
  </ListField>
</EntryDialog>
