import type { LucideIcon } from '@lucide/svelte';
import Folder from '@lucide/svelte/icons/folder';
import Plug from '@lucide/svelte/icons/plug';
import TextAlignStart from '@lucide/svelte/icons/text-align-start';
import TextSelect from '@lucide/svelte/icons/text-select';
import type { Mention } from '$lib/backend';
import { fileIcon } from '$lib/fileIcon';
import { formatTokens } from '$lib/format';
import { t } from '$lib/i18n';

export function tokensInWords(tokens: number): string {
  // A shortened figure takes the form of a round thousand.
  return t('{n, plural, one {{figure} token} other {{figure} tokens}}', {
    n: Math.min(tokens, 1000),
    figure: formatTokens(tokens),
  });
}

export function iconOf({ kind, path }: Mention): LucideIcon {
  if (kind === 'resource') return Plug;
  if (kind === 'excerpt') return path ? TextSelect : TextAlignStart;
  return kind === 'folder' ? Folder : fileIcon(path ?? '');
}

/** A mention's name in the user's language. Its label is English, since the model reads it. */
export function nameOf({ label, path, written }: Mention): string {
  if (path) return label || written;
  if (label === 'problems') return t('Problems');
  return label.replace(/^Terminal(?=: )/, t('Terminal')) || written;
}

/** A mention's name without the folders above it. */
export function shortName(mention: Mention): string {
  const name = nameOf(mention);
  if (mention.kind === 'resource') return name.replace(/^([^:]+:).{12,}(?=(?:\/[^/]+){2}$)/, '$1…');
  return mention.path && mention.label ? name.replace(/^.*\/(?=.)/, '') : name;
}

/** What the model gets, where that is not simply the thing named. */
export function remarkOn({ kind, cut, binary }: Mention): string {
  if (binary) return t('binary, size only');
  if (cut) return t('cut to fit');
  return kind === 'folder' ? t('names only') : '';
}

/** A sent message for reading: its excerpts go by their labels. */
export function withoutIds(text: string, mentions: Mention[]): string {
  return mentions
    .filter(({ kind }) => kind === 'excerpt')
    .reduce((all, mention) => all.split(mention.written).join(`@${nameOf(mention)}`), text);
}
