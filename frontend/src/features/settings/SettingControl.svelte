<script lang="ts">
  import type { Setting } from '$lib/backend';
  import { t } from '$lib/i18n';
  import { said } from '$lib/i18n/said';
  import Select from '$lib/ui/Select.svelte';
  import { choicesOf } from './words';

  interface Props {
    id: string;
    setting: Setting;
    /** What the edited layer gives. */
    stored: string;
    /** What the user entered, until it is stored. */
    draft: string | undefined;
    invalid: boolean;
    oncommit: () => void;
    oncancel: () => void;
  }

  let { id, setting, stored, draft = $bindable(), invalid, oncommit, oncancel }: Props = $props();

  const secret = $derived(setting.kind === 'secret');
  const shown = $derived(draft ?? (secret ? '' : stored));
  const aria = $derived({ id, 'aria-invalid': invalid, 'aria-describedby': `${id}-about` });

  function pick(value: string): void {
    draft = value;
    oncommit();
  }

  function onkeydown(event: KeyboardEvent): void {
    if (event.isComposing) return;
    if (event.key === 'Enter') oncommit();
    if (event.key === 'Escape') oncancel();
  }
</script>

{#if setting.kind === 'boolean'}
  <label class="flex w-fit items-center gap-2 text-sm">
    <input
      {...aria}
      type="checkbox"
      role="switch"
      aria-labelledby="{id}-title"
      class="bg-muted checked:bg-accent before:bg-raised h-4 w-7 appearance-none rounded-full p-0.5 outline-offset-2 before:block before:size-3 before:rounded-full checked:before:translate-x-3"
      bind:checked={() => shown === 'true', (on) => pick(String(on))}
    />
    {shown === 'true' ? t('On') : t('Off')}
  </label>
{:else if setting.kind === 'choice'}
  <Select {...aria} label={said(setting.title)} value={shown} items={choicesOf(setting)} onpick={pick} />
{:else}
  <input
    {...aria}
    type={secret ? 'password' : 'text'}
    autocomplete="off"
    spellcheck="false"
    placeholder={secret && stored ? t('Saved. Type to replace it.') : t('Not set')}
    class="field"
    bind:value={() => shown, (typed) => (draft = typed)}
    onblur={oncommit}
    {onkeydown}
  />
  {#if setting.key === 'sessions.retentionDays' && shown === '0'}
    <button type="button" class="text-accent w-fit text-sm hover:underline" onclick={() => pick('30')}>
      {t('Use 30 days')}
    </button>
  {/if}
{/if}
