import CornerDownRight from '@lucide/svelte/icons/corner-down-right';
import { tabs } from '$features/editor/tabs.svelte';
import { t } from '$lib/i18n';
import { onlyNote, type Listing, type Mode } from './choice';
import { history } from './history.svelte';
import { peek } from './peek';
import { parseLine } from './query';

function list(text: string): Listing {
  const file = tabs.active?.file;
  const buffer = file?.buffer;
  if (!file || !buffer) return onlyNote(t('Open a text file first.'));
  const { lines } = buffer.text;
  const at = parseLine(text, lines);
  if (!at) return onlyNote(t('Type a line from 1 to {lines}, or line:column.', { lines }));
  const choice = {
    label:
      at.column > 1 ? t('Go to line {line}, column {column}', { ...at }) : t('Go to line {line}', { ...at }),
    icon: CornerDownRight,
    peek: () => peek(buffer, at),
    accept: () => history.jump(file.path, at),
  };
  return { choices: [choice] };
}

export const lineMode: Mode = { prefix: ':', name: t('Go to line'), begin: () => list };
