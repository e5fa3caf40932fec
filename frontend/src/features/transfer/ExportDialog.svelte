<script lang="ts">
  import FileBraces from '@lucide/svelte/icons/file-braces';
  import FileText from '@lucide/svelte/icons/file-text';
  import Globe from '@lucide/svelte/icons/globe';
  import { tick } from 'svelte';
  import { Attempt } from '$lib/attempt.svelte';
  import { backend, type Exported, type ExportFormat } from '$lib/backend';
  import { t } from '$lib/i18n';
  import { said } from '$lib/i18n/said';
  import Button from '$lib/ui/Button.svelte';
  import ChoiceCard from '$lib/ui/ChoiceCard.svelte';
  import Dialog from '$lib/ui/Dialog.svelte';
  import Note from '$lib/ui/Note.svelte';
  import Spinner from '$lib/ui/Spinner.svelte';
  import { download } from './files';

  const { sessionId, onclose }: { sessionId: string; onclose: () => void } = $props();

  const choices = [
    { format: 'html', icon: Globe, label: t('Web page'), detail: t('One HTML file, to read in any browser') },
    {
      format: 'markdown',
      icon: FileText,
      label: t('Markdown'),
      detail: t('For a pull request or your notes'),
    },
    {
      format: 'jsonl',
      icon: FileBraces,
      label: t('JSON Lines'),
      detail: t('To import again, with its checkpoints'),
    },
  ] as const;
  const attempt = new Attempt();
  const closeId = $props.id();
  let chosen = $state<ExportFormat>();
  let done = $state.raw<Exported>();

  async function save(format: ExportFormat): Promise<void> {
    if (attempt.busy) return;
    chosen = format;
    const exported = await attempt.run(() => backend.transfer.Export(sessionId, format));
    if (!exported?.name) return;
    if (exported.content) download(exported.name, exported.content);
    // A browser shows its download; nothing but this dialog tells of a file that was saved.
    if (exported.content && !exported.leftOut) return onclose();
    done = exported;
    await tick();
    document.getElementById(closeId)?.focus();
  }
</script>

<Dialog
  title={t('Export the session')}
  description={t(
    'It holds whatever the agent read and wrote, but none of your API keys. Look it over before you share it.',
  )}
  {onclose}
>
  {#if done}
    <Note tone="success">{t('Exported as {name}.', { name: done.name })}</Note>
    {#each done.leftOut ?? [] as sentence (sentence)}<Note tone="warning">{said(sentence)}</Note>{/each}
  {:else}
    <div class="flex flex-col gap-2">
      {#each choices as { format, ...card }, index (format)}
        <ChoiceCard {...card} data-autofocus={index === 0 || undefined} onclick={() => save(format)}>
          {#if attempt.busy && chosen === format}<Spinner size={14} />{/if}
        </ChoiceCard>
      {/each}
    </div>
    {#if attempt.problem}<Note tone="danger">{attempt.problem}</Note>{/if}
  {/if}
  {#snippet actions()}
    <Button id={closeId} onclick={onclose}>{done ? t('Close') : t('Cancel')}</Button>
  {/snippet}
</Dialog>
