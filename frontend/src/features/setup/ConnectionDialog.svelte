<script lang="ts">
  import ArrowLeft from '@lucide/svelte/icons/arrow-left';
  import ArrowUpRight from '@lucide/svelte/icons/arrow-up-right';
  import { settings } from '$features/settings/settings.svelte';
  import { openLink } from '$lib/backend';
  import { t } from '$lib/i18n';
  import { said } from '$lib/i18n/said';
  import { notices } from '$lib/notices.svelte';
  import Button from '$lib/ui/Button.svelte';
  import Dialog from '$lib/ui/Dialog.svelte';
  import Disclosure from '$lib/ui/Disclosure.svelte';
  import Note from '$lib/ui/Note.svelte';
  import Spinner from '$lib/ui/Spinner.svelte';
  import type { ConnectionForm } from './form.svelte';
  import ModelPicker from './ModelPicker.svelte';
  import { defaultProfile } from './models';
  import MoreFields from './MoreFields.svelte';
  import { setup } from './setup.svelte';

  // The form's fields are bound, which takes a bindable prop.
  let { form = $bindable(), onback }: { form: ConnectionForm; onback: () => void } = $props();

  const exampleAddress = 'https://example.com/v1';
  const id = $props.id();
  const preset = $derived(form.preset);
  const problem = $derived(
    settings.inWords(form.connecting.problem || form.saving.problem || form.testing.problem),
  );
  const named = $derived(!['', defaultProfile].includes(form.connection.profile ?? ''));
  const naming = $derived.by(() => {
    if (form.replaces && (named || form.replaces.ready))
      return t('This replaces {name}: {model} at {address}.', {
        name: form.replaces.name,
        model: form.replaces.model,
        address: form.replaces.baseUrl,
      });
    return t('With a name, it is kept beside your other connections.');
  });
  const title = $derived.by(() => {
    if (form.edits) return t('Edit {name}', { name: form.edits.name });
    return preset ? t('Connect to {name}', { name: said(preset.name) }) : t('Connect to another address');
  });
  let more = $state(form.api !== 'auto' || form.proxy !== '' || form.headers !== '');
  const field = $derived({
    autocomplete: 'off',
    spellcheck: false,
    class: 'field',
    oninput: form.edited,
    onchange: () => form.listIfAble(),
  } as const);

  function onsubmit(event: SubmitEvent): void {
    event.preventDefault();
    void form.connect();
  }

  function getKey(event: MouseEvent & { currentTarget: HTMLAnchorElement }): void {
    event.preventDefault();
    openLink(event.currentTarget.href).catch(notices.report);
  }
</script>

<Dialog
  {title}
  description={preset || form.edits
    ? t('The key stays on this computer, and is only sent to this address.')
    : t('Any server that speaks OpenAI’s or Anthropic’s API will do.')}
  wide
  onclose={setup.close}
>
  <form {id} class="flex flex-col gap-3" {onsubmit}>
    <div class="flex flex-col gap-1">
      <label for="{id}-address" class="font-medium">{t('Address')}</label>
      <input
        id="{id}-address"
        {...field}
        placeholder={exampleAddress}
        data-autofocus={preset ? undefined : true}
        bind:value={form.baseUrl}
      />
    </div>
    <div class="flex flex-col gap-1">
      <div class="flex items-baseline justify-between">
        <label for="{id}-key" class="font-medium">{t('API key')}</label>
        {#if preset?.keyUrl}
          <a
            href={preset.keyUrl}
            class="text-accent flex items-center gap-0.5 text-sm hover:underline"
            onclick={getKey}
          >
            {t('Get a key')}
            <ArrowUpRight size={13} />
          </a>
        {/if}
      </div>
      <input
        id="{id}-key"
        {...field}
        type="password"
        placeholder={form.keyHint}
        data-autofocus
        bind:value={form.apiKey}
      />
    </div>
    <ModelPicker {form} />
    {#if !form.edits}
      <div class="flex flex-col gap-1">
        <label for="{id}-name" class="font-medium">{t('Profile name')}</label>
        <input
          id="{id}-name"
          {...field}
          onchange={undefined}
          aria-describedby="{id}-naming"
          placeholder={defaultProfile}
          bind:value={form.name}
        />
        <p id="{id}-naming" class="text-muted text-xs wrap-anywhere">{naming}</p>
      </div>
    {/if}
    <Disclosure label={t('API, proxy and headers')} bind:open={more}><MoreFields bind:form /></Disclosure>
  </form>
  {#if problem || form.testing.succeeded}
    <div class="scroll-mb-4" {@attach (verdict) => verdict.scrollIntoView({ block: 'nearest' })}>
      <Note tone={problem ? 'danger' : 'success'}>
        {problem || t('{model} answered. The connection works.', { model: form.connection.model })}
      </Note>
    </div>
  {/if}
  {#snippet actions()}
    <Button variant="quiet" class="mr-auto -ml-2" onclick={onback}>
      <ArrowLeft size={14} />
      {t('Back')}
    </Button>
    <Button disabled={!form.complete} onclick={() => form.test()}>
      {#if form.testing.busy}<Spinner />{/if}
      {t('Test connection')}
    </Button>
    {#if named}
      <Button disabled={!form.complete} onclick={async () => (await form.save()) && onback()}>
        {t('Save')}
      </Button>
    {/if}
    <Button variant="primary" type="submit" form={id} disabled={!form.complete}>
      {#if form.connecting.busy}<Spinner />{/if}
      {t('Connect')}
    </Button>
  {/snippet}
</Dialog>
