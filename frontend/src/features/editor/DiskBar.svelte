<script lang="ts">
  import TriangleAlert from '@lucide/svelte/icons/triangle-alert';
  import { t } from '$lib/i18n';
  import Button from '$lib/ui/Button.svelte';
  import type { OpenFile } from './file.svelte';
  import { tabs } from './tabs.svelte';

  const { file }: { file: OpenFile } = $props();

  interface Situation {
    message: string;
    choices: Record<string, () => unknown>;
  }

  const situation = $derived.by((): Situation | undefined => {
    if (file.problem)
      return {
        message: t('This file can no longer be read. {reason}', { reason: file.problem }),
        choices: { [t('Try again')]: file.refresh, [t('Overwrite with mine')]: () => file.overwrite() },
      };
    if (file.deleted)
      return {
        message: t('This file was deleted from disk.'),
        choices: { [t('Save it again')]: () => file.save() },
      };
    if (!file.conflict) return undefined;
    return {
      message: file.saveRefused
        ? t('Not saved: this file changed on disk. Keeping yours overwrites that change.')
        : t('This file changed on disk while you were editing it.'),
      choices: { [t('Keep mine')]: () => file.keepMine(), [t('Load from disk')]: () => file.loadFromDisk() },
    };
  });

  function choose(action: () => unknown): void {
    action();
    void tabs.focus();
  }
</script>

<!-- @component Says when the disk and the editor disagree, and asks which is right. -->
{#if situation}
  <div role="alert" class="bg-warning/10 flex flex-wrap items-center gap-x-3 gap-y-1.5 border-b px-3 py-1.5">
    <p class="flex flex-1 basis-60 gap-2 text-sm wrap-anywhere">
      <TriangleAlert size={14} class="text-warning mt-0.5 shrink-0" />
      {situation.message}
    </p>
    <div class="ml-auto flex gap-2">
      {#each Object.entries(situation.choices) as [label, action] (label)}
        <Button onclick={() => choose(action)}>{label}</Button>
      {/each}
    </div>
  </div>
{/if}
