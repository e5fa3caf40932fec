<script lang="ts">
  import { isPlainEnter } from '$features/composer/keys';
  import { Attempt } from '$lib/attempt.svelte';
  import { backend } from '$lib/backend';
  import { t } from '$lib/i18n';
  import Button from '$lib/ui/Button.svelte';
  import Dialog from '$lib/ui/Dialog.svelte';
  import Note from '$lib/ui/Note.svelte';
  import { openAt } from './places';

  interface Props {
    /** The built-in agent to copy, if any. */
    copyOf: string;
    onclose: () => void;
  }

  const { copyOf, onclose }: Props = $props();

  const id = $props.id();
  const scopes = [
    { ofUser: true, label: t('For me, in all projects') },
    { ofUser: false, label: t('For everyone in this project, in .transom/agents') },
  ];
  // Not translated: it is a name.
  const example = 'test-writer';
  const creating = new Attempt();
  const form = $state({ name: '', ofUser: true });
  const name = $derived(copyOf || form.name.trim());
  const ready = $derived(name !== '' && !creating.busy);

  async function create(): Promise<void> {
    const path = ready && (await creating.run(() => backend.agents.Create(name, form.ofUser)));
    if (!path) return;
    onclose();
    await openAt(path);
  }
</script>

<Dialog
  title={copyOf ? t('Make your own {name}', { name }) : t('New agent')}
  description={copyOf
    ? t('A copy of the built-in agent takes its place, and is yours to edit. Delete the file to go back.')
    : t('An agent is a Markdown file with a prompt, tools and a model. A template opens for you to fill in.')}
  {onclose}
>
  {#if !copyOf}
    <label class="flex flex-col gap-1 text-sm font-medium">
      {t('Name')}
      <input
        data-autofocus
        class="field font-normal"
        spellcheck="false"
        placeholder={example}
        bind:value={form.name}
        onkeydown={(event) => isPlainEnter(event) && create()}
      />
    </label>
  {/if}
  <div role="radiogroup" aria-label={t('Who gets it')} class="flex flex-col gap-1 text-sm">
    {#each scopes as { ofUser, label } (ofUser)}
      <label class="flex w-fit items-center gap-2">
        <input type="radio" name={id} value={ofUser} bind:group={form.ofUser} />{label}
      </label>
    {/each}
  </div>
  {#snippet actions()}
    {#if creating.problem}<div class="basis-full"><Note tone="danger">{creating.problem}</Note></div>{/if}
    <Button variant="quiet" onclick={onclose}>{t('Cancel')}</Button>
    <Button variant="primary" disabled={!ready} onclick={create}>{t('Create')}</Button>
  {/snippet}
</Dialog>
