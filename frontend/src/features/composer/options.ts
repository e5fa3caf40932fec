import type { LucideIcon } from '@lucide/svelte';
import CircleAlert from '@lucide/svelte/icons/circle-alert';
import Folder from '@lucide/svelte/icons/folder';
import Plug from '@lucide/svelte/icons/plug';
import TextSelect from '@lucide/svelte/icons/text-select';
import { tabs } from '$features/editor/tabs.svelte';
import { problems } from '$features/language/problems.svelte';
import { session } from '$features/session/session.svelte';
import { slash, typed } from '$features/session/slash.svelte';
import { backend, type Excerpt, type ResourceOption } from '$lib/backend';
import { fileIcon } from '$lib/fileIcon';
import { t } from '$lib/i18n';
import { said } from '$lib/i18n/said';
import { baseName, parentOf, root } from '$lib/paths';
import { problemsExcerpt, selectionExcerpt } from './excerpts';
import { type Begun, pieceFor } from './pieces';

const maxPaths = 12;
const maxResources = 12;
/** Of the resources that come after files. */
const maxTrailing = 4;

/** A row of the list. `piece` goes into the message, unless it is an excerpt, which is named once it is kept. */
export interface Option {
  piece: string;
  name: string;
  detail: string;
  icon?: LucideIcon;
  excerpt?: Excerpt;
  /** A resource has no price in the list, since that would take a request to its server. */
  resource?: ResourceOption;
  /** How a command is written in full. */
  usage?: string;
  /** What stands behind a command that is not built in. */
  kind?: string;
}

export function commandOptions(text: string): Option[] {
  return slash.completing(text).map((command) => ({
    piece: typed(command),
    name: typed(command),
    detail: command.kind ? command.description : said(command.description),
    kind: command.kind && { skill: t('Skill'), command: t('Command'), prompt: t('MCP prompt') }[command.kind],
    usage: `${typed(command)} ${command.arguments}`,
  }));
}

function pathOption(path: string, folder: boolean, lines: string): Option {
  const parent = parentOf(path);
  return {
    piece: pieceFor(path, folder, lines),
    name: baseName(path) + (folder ? '/' : lines),
    detail: parent === root ? '' : parent,
    icon: folder ? Folder : fileIcon(path),
  };
}

function resourceOption(resource: ResourceOption): Option {
  const { piece, name, server, uri } = resource;
  return { piece, name, detail: `${server}:${uri}`, icon: Plug, resource };
}

function excerptOptions(query: string): Option[] {
  const [selection, found] = [selectionExcerpt(), problemsExcerpt()];
  const count = t('{n, plural, one {# problem} other {# problems}}', { n: problems.all.length });
  return [
    {
      piece: 'selection',
      name: t('Selection'),
      detail: selection?.label ?? '',
      icon: TextSelect,
      excerpt: selection,
    },
    { piece: 'problems', name: t('Problems'), detail: count, icon: CircleAlert, excerpt: found },
  ].filter(
    ({ piece, name, excerpt }) =>
      excerpt && [piece, name.toLowerCase()].some((word) => word.startsWith(query)),
  );
}

/** The selection and the problems, then a path that is typed in full, then open files, then the rest of the project. Resources lead once their server is named. */
export async function mentionOptions({ query, lines }: Begun): Promise<Option[]> {
  const sought = query.toLowerCase();
  const [found, resources] = await Promise.all([
    backend.find.Paths(query, maxPaths, !lines),
    backend.composer.Resources(session.id, query + lines, maxResources).catch(() => []),
  ]);
  const open = [tabs.active?.file?.path ?? [], tabs.paths]
    .flat()
    .filter((path) => path.toLowerCase().includes(sought) || found.some((each) => each.path === path))
    .map((path) => ({ path, folder: false }));
  const exact = [...open, ...found].filter(({ path }) => path === query.replace(/\/$/, ''));
  const paths = new Map([...exact, ...open, ...found].map(({ path, folder }) => [path, folder]));
  const options = [...paths].slice(0, maxPaths).map(([path, folder]) => pathOption(path, folder, lines));
  const served = resources.map(resourceOption);
  if (query.includes(':')) return [...served, ...options];
  return [
    ...excerptOptions(sought),
    ...options,
    ...served.slice(0, options.length > 0 ? maxTrailing : undefined),
  ];
}
