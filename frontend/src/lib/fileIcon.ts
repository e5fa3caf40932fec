import type { LucideIcon } from '@lucide/svelte';
import File from '@lucide/svelte/icons/file';
import FileBraces from '@lucide/svelte/icons/file-braces';
import FileCode from '@lucide/svelte/icons/file-code';
import FileImage from '@lucide/svelte/icons/file-image';
import FileText from '@lucide/svelte/icons/file-text';
import NotebookText from '@lucide/svelte/icons/notebook-text';

const kinds: [RegExp, LucideIcon][] = [
  [/\.(md|mdx|txt|rst|adoc)$/i, FileText],
  [/\.(jsonc?|ya?ml|toml|ini|xml|lock|mod|sum)$/i, FileBraces],
  [/\.ipynb$/i, NotebookText],
  [/\.(png|jpe?g|gif|webp|svg|ico)$/i, FileImage],
  [
    /\.([cm]?[jt]sx?|go|py|rs|rb|java|kt|swift|[ch](pp)?|cc|cs|php|lua|sh|sql|html|s?css|svelte|vue)$/i,
    FileCode,
  ],
];

export function fileIcon(name: string): LucideIcon {
  return kinds.find(([pattern]) => pattern.test(name))?.[1] ?? File;
}
