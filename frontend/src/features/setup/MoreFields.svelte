<script lang="ts">
  import { settings } from '$features/settings/settings.svelte';
  import { t } from '$lib/i18n';
  import Select from '$lib/ui/Select.svelte';
  import type { ConnectionForm } from './form.svelte';

  let { form = $bindable() }: { form: ConnectionForm } = $props();

  const id = $props.id();
  const apiNames: Record<string, string> = {
    auto: t('By the address'),
    chat: t('Chat Completions'),
    responses: t('OpenAI Responses'),
    anthropic: t('Anthropic Messages'),
  };
  const apis = $derived(
    (settings.find('llm.api')?.choices ?? []).map((value) => ({ value, label: apiNames[value] ?? value })),
  );
  // Listing on blur would move the buttons from under the click that caused it.
  const field = {
    oninput(): void {
      form.edited();
      form.listing.reset();
    },
  };
  const typed = { autocomplete: 'off', spellcheck: false } as const;
</script>

<div class="flex gap-3">
  <div class="flex w-44 flex-col gap-1">
    <label for="{id}-api" class="font-medium">{t('API')}</label>
    <Select
      id="{id}-api"
      label={t('API')}
      items={apis}
      value={form.api}
      onpick={(api) => {
        form.api = api;
        form.edited();
        void form.listIfAble();
      }}
    />
  </div>
  <div class="flex flex-1 flex-col gap-1">
    <label for="{id}-proxy" class="font-medium">{t('Proxy')}</label>
    <input
      id="{id}-proxy"
      {...field}
      {...typed}
      class="field"
      placeholder={t('As the environment says; or an address, or none')}
      bind:value={form.proxy}
    />
  </div>
</div>
<div class="flex flex-col gap-1">
  <label for="{id}-headers" class="font-medium">{t('Headers')}</label>
  <textarea
    id="{id}-headers"
    {...field}
    {...typed}
    aria-describedby="{id}-about"
    class="field h-14! resize-none py-1 font-mono"
    placeholder={t('X-Team: search')}
    bind:value={form.headers}></textarea>
  <p id="{id}-about" class="text-muted text-xs">
    {t('One a line. For a secret, write {variable} to read it from the environment.', {
      variable: '${NAME}',
    })}
  </p>
</div>
