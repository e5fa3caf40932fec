import type { Model, Profile } from '$lib/backend';
import { matchesAllWords } from '$lib/filter';
import { t } from '$lib/i18n';

/** A row of the picker. */
export interface Choice {
  /** ID@PROFILE. */
  name: string;
  id: string;
  profile: string;
  /** Absent if the provider does not list it. */
  model?: Model;
  /** Set if it is only what the user typed. */
  typed?: boolean;
}

export interface Source {
  profile: Pick<Profile, 'name' | 'model'>;
  models: Model[];
}

function choice(id: string, profile: string, rest: Partial<Choice>): Choice {
  return { name: `${id}@${profile}`, id, profile, ...rest };
}

function wordsOf({ name, model }: Choice): string[] {
  const abilities = [
    model?.tools && `tools ${t('ability|tools')}`,
    model?.images && `images ${t('ability|images')}`,
    model?.reasoning && `reasoning ${t('ability|reasoning')}`,
  ];
  return [name, model?.name ?? '', ...abilities.map((ability) => ability || '')];
}

/**
 * The current model and each profile's own come first, so those rows stay put while the lists arrive.
 * Last comes the search itself as an id, for each profile that has no model of that id.
 */
export function choicesOf(sources: Source[], search: string, current = ''): Choice[] {
  const own = sources.flatMap(({ profile, models }) => {
    const inUse = current.endsWith(`@${profile.name}`) ? current.slice(0, current.lastIndexOf('@')) : '';
    return [...new Set([inUse || profile.model, profile.model])].map((id) =>
      choice(id, profile.name, { model: models.find((model) => model.id === id) }),
    );
  });
  const others = sources
    .flatMap(({ profile, models }) => models.map((model) => choice(model.id, profile.name, { model })))
    .filter(({ name }) => !own.some((each) => each.name === name));
  const typed = search.trim();
  const exact = ({ id, name }: Choice): number => Number(id === typed || name === typed);
  const found = [...own, ...others]
    .filter((each) => matchesAllWords(typed, ...wordsOf(each)))
    .sort((a, b) => exact(b) - exact(a));
  if (!/^\S+$/.test(typed)) return found;

  const named = sources.find(({ profile }) => typed.endsWith(`@${profile.name}`));
  const id = named ? typed.slice(0, typed.lastIndexOf('@')) : typed;
  const free = (named ? [named] : sources)
    .map(({ profile }) => choice(id, profile.name, { typed: true }))
    .filter(({ name }) => id !== '' && !found.some((each) => each.name === name));
  return [...found, ...free];
}

/** Such as "$0.15 / $15", or nothing if the provider lists no price. */
export function describePrices({ inputPrice, outputPrice }: Model): string {
  const dollars = (price: number): string => `$${Number(price.toPrecision(3))}`;
  return inputPrice > 0 || outputPrice > 0 ? `${dollars(inputPrice)} / ${dollars(outputPrice)}` : '';
}
