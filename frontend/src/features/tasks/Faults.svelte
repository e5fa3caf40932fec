<script lang="ts">
  import CircleAlert from '@lucide/svelte/icons/circle-alert';
  import { tabs } from '$features/editor/tabs.svelte';
  import type { KnowledgeFault } from '$lib/backend';
  import { t } from '$lib/i18n';
  import { said } from '$lib/i18n/said';

  const { faults }: { faults: KnowledgeFault[] } = $props();
</script>

<!-- @component Invalid files, each of which opens at its fault. -->
{#if faults.length > 0}
  <ul aria-label={t('Invalid files')} class="border-danger/40 divide-y overflow-hidden rounded-md border">
    {#each faults as { file, line, field, message }, index (index)}
      <li>
        <button
          type="button"
          class="hover:bg-hover flex w-full gap-2 px-2.5 py-1.5 text-left text-sm -outline-offset-2"
          title={t('Open {path}', { path: file })}
          onclick={() => tabs.openFile(file, line)}
        >
          <CircleAlert size={14} class="text-danger mt-0.5 shrink-0" />
          <span class="min-w-0 normal-nums wrap-anywhere">
            <span class="text-danger block font-medium">
              {file.replace('.transom/knowledge/', '')}{line > 0 ? `:${line}` : ''}
            </span>
            {#if field}<code class="font-mono text-xs">{field}:</code>{/if}
            {said(message)}
          </span>
        </button>
      </li>
    {/each}
  </ul>
{/if}
