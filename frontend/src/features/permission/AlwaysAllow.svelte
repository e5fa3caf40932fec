<script lang="ts">
  import { Popover } from 'bits-ui';
  import { isPlainEnter } from '$features/composer/keys';
  import LayerPicker from '$features/settings/LayerPicker.svelte';
  import { settings } from '$features/settings/settings.svelte';
  import { t } from '$lib/i18n';
  import Button from '$lib/ui/Button.svelte';
  import Note from '$lib/ui/Note.svelte';
  import type { Answer } from './answer.svelte';

  const { answer }: { answer: Answer } = $props();

  const id = $props.id();
  const ready = $derived(answer.canAllow && answer.ruleList.length > 0);

  function onkeydown(event: KeyboardEvent): void {
    if (!isPlainEnter(event)) return;
    event.preventDefault();
    // The Enter that opened this may still be down.
    if (ready && !event.repeat) void answer.allow(true);
  }
</script>

<!-- @component It floats over the card, so that opening it moves nothing. -->
<Popover.Root bind:open={() => answer.showsRules, (open) => (answer.showsRules = open)}>
  <Popover.Trigger>
    {#snippet child({ props })}<Button {...props} variant="quiet">{t('Always allow…')}</Button>{/snippet}
  </Popover.Trigger>
  <Popover.Portal>
    <Popover.Content
      class="bg-raised border-line-strong shadow-popup relative z-40 flex w-84 flex-col gap-2 rounded-lg border p-3 outline-none"
      role="dialog"
      aria-label={t('Always allow')}
      side="top"
      align="end"
      sideOffset={6}
      collisionPadding={8}
      onCloseAutoFocus={(event) => answer.sending.succeeded && event.preventDefault()}
    >
      <div>
        <label for={id} class="font-medium">{t('Rules to add')}</label>
        <p id="{id}-about" class="text-muted text-sm">
          {t('One a line. Calls that match them run without asking.')}
          {#if answer.call.intent?.command}{t(
              'A command matches by its first words, or after = as a whole.',
            )}{/if}
        </p>
      </div>
      <textarea
        {id}
        aria-describedby="{id}-about"
        aria-invalid={answer.sending.problem !== ''}
        class="field h-auto resize-none py-1 font-mono"
        rows={Math.min(answer.rules.split('\n').length + 1, 8)}
        spellcheck="false"
        bind:value={() => answer.rules, (typed) => (answer.rules = typed)}
        {onkeydown}></textarea>
      {#if answer.sending.problem}<Note tone="danger">{settings.inWords(answer.sending.problem)}</Note>{/if}
      <LayerPicker
        label={t('Where to keep the rules')}
        reach={{
          user: t('The rules apply to all your projects.'),
          project: t('The rules apply to this project.'),
          session: t('The rules apply to this session.'),
        }}
        bind:layer={() => answer.layer, (layer) => (answer.layer = layer)}
        available={['user', 'project', 'session']}
      />
      <div class="flex justify-end gap-2">
        <Button variant="quiet" onclick={() => (answer.showsRules = false)}>{t('Cancel')}</Button>
        <Button variant="primary" disabled={!ready} onclick={() => answer.allow(true)}>
          {t('Add and allow')}
        </Button>
      </div>
    </Popover.Content>
  </Popover.Portal>
</Popover.Root>
