import Eye from '@lucide/svelte/icons/eye';
import { t } from '$lib/i18n';
import { baseName } from '$lib/paths';
import { viewTab, type Tab } from '../tab';
import LazyPreview from './LazyPreview.svelte';

const prefix = 'preview:';

export function hasPreview(path: string): boolean {
  return /\.(md|markdown|mdown|mdx|svg)$/i.test(path);
}

export function previewTab(path: string): Tab {
  const title = t('Preview {name}', { name: baseName(path) });
  return viewTab({ id: prefix + path, title, icon: Eye, component: LazyPreview, props: { path } });
}

/** The file that a tab is the preview of, if it is one. */
export function previewedPath({ view }: Tab): string | undefined {
  return view?.id.startsWith(prefix) ? view.id.slice(prefix.length) : undefined;
}
