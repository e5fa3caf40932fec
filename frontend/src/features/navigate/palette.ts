import fuzzysort from 'fuzzysort';
import { commands, isEnabled, menuTitle, type Command } from '$lib/commands.svelte';
import { language, t } from '$lib/i18n';
import type { Choice, Listing, Mode } from './choice';
import { recentCommands } from './recent';

/** Matches below this have their letters scattered by chance. */
const leastScore = 0.25;

function labelOf({ menu, submenu, title }: Command): string {
  const group = submenu ?? (menu && menuTitle(menu));
  return group ? t('{group}: {title}', { group, title }) : title;
}

function choiceOf(command: Command): Choice & { command: string; title: string } {
  return {
    label: labelOf(command),
    command: command.id,
    title: command.title,
    checked: command.checked?.(),
    accept() {
      recentCommands.use(command.id);
      return commands.run(command.id);
    },
  };
}

function begin(): (text: string) => Listing {
  const all = commands.all
    .filter((command) => command.id !== 'navigate.commands' && isEnabled(command))
    .map(choiceOf)
    .sort((one, other) => one.label.localeCompare(other.label, language));
  const used = recentCommands.all();

  function matching(text: string): Choice[] {
    const options = { limit: 0, threshold: leastScore };
    // The title counts by itself too, or its menu's name would rank “Edit: Select All” below “Select All Files”.
    const byLabel = fuzzysort.go(text, all, { ...options, keys: ['label', 'title'] });
    const byId = fuzzysort.go(text, all, { ...options, key: 'command', threshold: 0.5 });
    return [
      ...byLabel.map(({ obj }) => ({ ...obj, labelMarks: fuzzysort.single(text, obj.label)?.indexes })),
      ...byId
        .filter(({ obj }) => !byLabel.some((found) => found.obj === obj))
        .map(({ obj, indexes }) => ({ ...obj, detail: obj.command, detailMarks: [...indexes] })),
    ];
  }

  return (text) => {
    const found = text ? matching(text) : all;
    const recent = used.flatMap((id) => found.filter(({ command }) => command === id));
    const others = found.filter((choice) => !recent.includes(choice));
    const group = (choices: Choice[], heading: string): Choice[] =>
      choices.map((choice, index) => (index === 0 && recent.length > 0 ? { ...choice, heading } : choice));
    return {
      choices: [...group(recent, t('recently used')), ...group(others, t('other commands'))],
      note: found.length === 0 ? t('No command matches.') : undefined,
    };
  };
}

export const paletteMode: Mode = { prefix: '>', name: t('Run a command'), begin };
