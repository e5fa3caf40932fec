import type { LucideIcon } from '@lucide/svelte';
import Box from '@lucide/svelte/icons/box';
import Heading from '@lucide/svelte/icons/heading';
import SquareFunction from '@lucide/svelte/icons/square-function';
import Variable from '@lucide/svelte/icons/variable';
import fuzzysort from 'fuzzysort';
import { tabs } from '$features/editor/tabs.svelte';
import { fileSymbols, projectSymbols, type CodeSymbol } from '$features/language/symbols';
import { project } from '$features/project/project.svelte';
import { backend } from '$lib/backend';
import { t } from '$lib/i18n';
import { mostChoices, onlyNote, type Choice, type Listing, type Mode } from './choice';
import { history } from './history.svelte';
import { peek } from './peek';

type Named = Omit<CodeSymbol, 'container'> & { container?: string };

/** A server that is slower than this is still starting, and a guess is better than a wait. */
const serverPatienceMs = 1500;

const icons: [RegExp, LucideIcon][] = [
  [/function|method|constructor/i, SquareFunction],
  [/class|struct|interface|^enum$|type|module|namespace|package/i, Box],
  [/heading/i, Heading],
];

function fromServer(asked: Promise<CodeSymbol[] | undefined>): Promise<CodeSymbol[] | undefined> {
  const late = new Promise<undefined>((resolve) => setTimeout(resolve, serverPatienceMs));
  return Promise.race([asked.catch(() => undefined), late]);
}

function choicesOf(symbols: Named[], text: string, more: (symbol: Named) => Partial<Choice>): Choice[] {
  const choiceOf = (symbol: Named, labelMarks: number[] = []): Choice => ({
    label: symbol.name,
    labelMarks,
    icon: icons.find(([kinds]) => kinds.test(symbol.kind))?.[1] ?? Variable,
    accept: () => history.jump(symbol.path, symbol),
    ...more(symbol),
  });
  if (!text) return symbols.map((symbol) => choiceOf(symbol));
  return fuzzysort
    .go(text, symbols, { key: 'name', limit: mostChoices, threshold: 0 })
    .map(({ obj, indexes }) => choiceOf(obj, [...indexes]));
}

function beginInFile(): (text: string) => Listing | Promise<Listing> {
  const file = tabs.active?.file;
  const buffer = file?.buffer;
  if (!file || !buffer) return () => onlyNote(t('Open a text file first.'));
  const loaded = fromServer(fileSymbols(file.path)).then<Named[]>((symbols) =>
    symbols?.length ? symbols : backend.find.DeclaredIn(file.path, buffer.text.toString()),
  );
  return async (text) => {
    const symbols = await loaded;
    if (symbols.length === 0) return onlyNote(t('No symbols were found in this file.'));
    const choices = choicesOf(symbols, text, (symbol) => ({
      detail: symbol.container,
      peek: () => peek(buffer, symbol),
      accept: () => history.jump(file.path, symbol),
    }));
    return choices.length > 0 ? { choices } : onlyNote(t('No symbol matches.'));
  };
}

async function listInProject(text: string): Promise<Listing> {
  if (!project.isOpen) return onlyNote(t('Open a folder first.'));
  if (!text) return onlyNote(t('Type the name of a function, a type or a variable.'));
  const place = ({ path, line }: Named): Partial<Choice> => ({ detail: `${path}:${line}` });
  const known = choicesOf((await fromServer(projectSymbols(text))) ?? [], text, place);
  if (known.length > 0) return { choices: known };
  const { declarations, complete } = await backend.find.Declarations(text);
  const choices = choicesOf(declarations, text, place);
  if (!complete) return { choices, note: t('Not all files were read. Type more of the name.') };
  return choices.length > 0 ? { choices } : onlyNote(t('No symbol matches.'));
}

export const fileSymbolMode: Mode = { prefix: '@', name: t('Go to symbol in file'), begin: beginInFile };
export const projectSymbolMode: Mode = {
  prefix: '#',
  name: t('Go to symbol in project'),
  begin: () => listInProject,
};
