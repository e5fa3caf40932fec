import { project } from '$features/project/project.svelte';
import { backend, type FoundFiles, type FoundPath } from '$lib/backend';
import { fileIcon } from '$lib/fileIcon';
import { t } from '$lib/i18n';
import { baseName } from '$lib/paths';
import { mostChoices, onlyNote, type Choice, type Listing, type Mode } from './choice';
import { history } from './history.svelte';
import { splitPosition, type Position } from './query';
import { recentFiles } from './recent';

function choiceOf({ path, matched }: FoundPath, at?: Position, heading?: string): Choice {
  const name = baseName(path);
  const nameStart = path.length - name.length;
  return {
    label: name,
    labelMarks: matched.map((offset) => offset - nameStart),
    detail: path.slice(0, Math.max(nameStart - 1, 0)),
    detailMarks: matched,
    icon: fileIcon(name),
    heading,
    accept: () => history.jump(path, at),
  };
}

function noteOn({ building, truncated, recent, others }: FoundFiles): string | undefined {
  if (building) return t('Still listing the project’s files…');
  if (truncated) return t('This folder is so large that its deepest files are not listed.');
  return recent.length + others.length === 0 ? t('No file matches.') : undefined;
}

async function list(text: string): Promise<Listing> {
  if (!project.isOpen) return onlyNote(t('Open a folder to find its files, or type > for commands.'));
  const { path, at } = splitPosition(text);
  const found = await backend.find.Files(path, mostChoices, recentFiles.all());
  const group = (paths: FoundPath[], heading: string): Choice[] =>
    paths.map((each, index) =>
      choiceOf(each, at, index === 0 && found.recent.length > 0 ? heading : undefined),
    );
  return {
    choices: [...group(found.recent, t('recently opened')), ...group(found.others, t('other files'))],
    note: noteOn(found),
  };
}

export const fileMode: Mode = { prefix: '', name: t('Go to file'), begin: () => list };
