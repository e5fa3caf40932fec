<script lang="ts">
  import { search, searchKeymap } from '@codemirror/search';
  import { EditorView, keymap } from '@codemirror/view';
  import CircleAlert from '@lucide/svelte/icons/circle-alert';
  import { readOnlyCode } from '$features/changes/readOnlyCode';
  import { backend } from '$lib/backend';
  import { loadLanguageNamed } from '$lib/code/languages';
  import { t } from '$lib/i18n';
  import CopyButton from '$lib/markdown/CopyButton.svelte';
  import { messageOf } from '$lib/notices.svelte';
  import Button from '$lib/ui/Button.svelte';
  import EmptyState from '$lib/ui/EmptyState.svelte';
  import Loading from '$lib/ui/Loading.svelte';

  const { sessionId, step }: { sessionId: string; step: number } = $props();

  let indented = $state(true);
  const loading = $derived(
    Promise.all([backend.agent.RawRequest(sessionId, step), loadLanguageNamed('json')]),
  );
</script>

{#await loading}
  <Loading label={t('Loading the request')} />
{:then [body, language]}
  <div class="flex h-full flex-col">
    <div class="flex h-8 shrink-0 items-center gap-1 border-b pr-2 pl-3">
      <span class="text-muted min-w-0 flex-1 truncate text-sm">
        {indented
          ? t('The body of step {step}, indented for reading', { step })
          : t('The body of step {step}, byte for byte', { step })}
      </span>
      <Button
        variant="quiet"
        class="h-6! aria-pressed:bg-selected! aria-pressed:text-ink"
        aria-pressed={!indented}
        onclick={() => (indented = !indented)}
      >
        {t('As sent')}
      </Button>
      <CopyButton text={body} label={t('Copy as sent')} />
    </div>
    <div
      class="min-h-0 flex-1 overflow-y-auto"
      {@attach (parent) => {
        const editor = new EditorView({
          parent,
          doc: indented ? JSON.stringify(JSON.parse(body), null, 2) : body,
          extensions: [
            readOnlyCode(t('Request {step}', { step })),
            language ?? [],
            search({ top: true }),
            keymap.of(searchKeymap),
          ],
        });
        return () => editor.destroy();
      }}
    ></div>
  </div>
{:catch reason}
  <EmptyState icon={CircleAlert} title={t('The request can’t be shown')} detail={messageOf(reason)} />
{/await}
