<script lang="ts">
  import { isPlainEnter } from '$features/composer/keys';
  import { Attempt } from '$lib/attempt.svelte';
  import { backend } from '$lib/backend';
  import { commands } from '$lib/commands.svelte';
  import { t } from '$lib/i18n';
  import Button from '$lib/ui/Button.svelte';
  import Dialog from '$lib/ui/Dialog.svelte';
  import Disclosure from '$lib/ui/Disclosure.svelte';
  import Note from '$lib/ui/Note.svelte';

  const { onclose }: { onclose: () => void } = $props();

  const id = $props.id();
  const scopes = [
    { value: 'user', label: t('For me, in all projects') },
    { value: 'local', label: t('For me, in this project') },
    { value: 'project', label: t('For everyone in this project, in .mcp.json') },
  ];
  // Not translated: it is code.
  const examples = {
    text: 'npx -y some-mcp-server\nhttps://example.com/mcp\n{ "mcpServers": { … } }',
    env: 'API_KEY=${API_KEY}',
    headers: 'Authorization: Bearer ${TOKEN}',
  };
  const code = 'field h-auto resize-none py-1 font-mono font-normal';
  const label = 'flex flex-col gap-1 text-sm font-medium';
  const adding = new Attempt();
  const form = $state({ text: '', name: '', scope: 'user', env: '', headers: '' });
  const ready = $derived(form.text.trim() !== '' && !adding.busy);

  async function add(): Promise<void> {
    if (!ready) return;
    const draft = {
      ...form,
      name: form.name.trim(),
      env: form.env.split('\n'),
      headers: form.headers.split('\n'),
    };
    if (!(await adding.run(() => backend.extensions.Add(draft)))) return;
    onclose();
    await commands.run('extensions.servers');
  }
</script>

<Dialog
  wide
  title={t('Add an MCP server')}
  description={t('A server runs with your rights, so add only one that you trust.')}
  {onclose}
>
  <label class={label}>
    {t('Command, address or JSON')}
    <textarea
      data-autofocus
      class={code}
      rows="4"
      spellcheck="false"
      placeholder={examples.text}
      bind:value={form.text}></textarea>
  </label>
  <label class={label}>
    {t('Name')}
    <input
      class="field font-normal"
      spellcheck="false"
      placeholder={t('Optional, if the text above gives one')}
      bind:value={form.name}
      onkeydown={(event) => isPlainEnter(event) && add()}
    />
  </label>
  <div role="radiogroup" aria-label={t('Who gets it')} class="flex flex-col gap-1 text-sm">
    {#each scopes as scope (scope.value)}
      <label class="flex w-fit items-center gap-2">
        <input type="radio" name={id} value={scope.value} bind:group={form.scope} />{scope.label}
      </label>
    {/each}
  </div>
  <Disclosure label={t('Variables and headers')}>
    <label class={label}>
      {t('Variables for a command, one a line')}
      <textarea class={code} rows="2" spellcheck="false" placeholder={examples.env} bind:value={form.env}
      ></textarea>
    </label>
    <label class={label}>
      {t('Headers for an address, one a line')}
      <textarea
        class={code}
        rows="2"
        spellcheck="false"
        placeholder={examples.headers}
        bind:value={form.headers}></textarea>
    </label>
  </Disclosure>
  {#snippet actions()}
    {#if adding.problem}<div class="basis-full"><Note tone="danger">{adding.problem}</Note></div>{/if}
    <Button variant="quiet" onclick={onclose}>{t('Cancel')}</Button>
    <Button variant="primary" disabled={!ready} onclick={add}>{t('Add')}</Button>
  {/snippet}
</Dialog>
