<script lang="ts">
  import { t } from '$lib/i18n';
  import { openAt, shortPath } from './places';

  const { file, line = 0, class: extra }: { file: string; line?: number; class?: string } = $props();

  const at = $derived(line > 0 ? `:${line}` : '');
</script>

<button
  type="button"
  class={['hover:text-ink relative flex max-w-full min-w-0 rounded-sm underline underline-offset-2', extra]}
  title={t('Open {path}', { path: file + at })}
  onclick={() => openAt(file, line)}
>
  <span class="truncate">{shortPath(file)}</span>{at}
</button>
