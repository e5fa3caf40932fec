import type { Extension } from '@codemirror/state';
import { settings } from '$features/settings/settings.svelte';
import { t } from '$lib/i18n';
import { notices } from '$lib/notices.svelte';

const labels: Record<string, string> = {
  normal: t('vim|NORMAL'),
  insert: t('vim|INSERT'),
  replace: t('vim|REPLACE'),
  visual: t('vim|VISUAL'),
  linewise: t('vim|VISUAL LINE'),
  blockwise: t('vim|VISUAL BLOCK'),
};

/** Vim's keys, whose code is loaded only if the setting is on. */
class VimKeys {
  /** The mode of the editor that had the focus last. */
  mode = $state('normal');
  #loaded = $state.raw<Extension>();

  on = $derived(settings.value('editor.vim') === 'true');
  extension = $derived((this.on && this.#loaded) || undefined);
  label = $derived(labels[this.mode] ?? '');

  load(): void {
    import('./vim').then(({ vimExtension }) => (this.#loaded = vimExtension), notices.report);
  }
}

export const vimKeys = new VimKeys();
