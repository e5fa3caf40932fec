import type { Found, Model, Preset, Profile } from '$lib/backend';
import { matchesAllWords } from '$lib/filter';
import { formatTokens } from '$lib/format';
import { t } from '$lib/i18n';

export const defaultProfile = 'default';

/** The name under which a preset is saved, so that a second provider does not replace the first. */
export function suggestedName({ id, baseUrl }: Preset, profiles: Profile[]): string {
  const same = profiles.find((profile) => profile.baseUrl === baseUrl);
  if (same) return same.name === defaultProfile ? '' : same.name;
  if (!profiles.some(({ name, ready }) => name === defaultProfile && ready)) return '';
  const stem = /^[a-z]+$/.test(id) ? id : 'local';
  let name = stem;
  for (let number = 2; profiles.some((profile) => profile.name === name); number++)
    name = `${stem}-${number}`;
  return name;
}

/** The model that one click connects to, or '' if the user has to choose. */
export function suggestedModel({ preset, models }: Found): string {
  return preset.defaultModel || (models.find(({ tools }) => tools !== false)?.id ?? '');
}

/** The models that fit what was typed. A model's full id is a choice and no search, so it hides none. */
export function searchModels(models: Model[], typed: string): Model[] {
  if (models.some(({ id }) => id === typed)) return models;
  return models.filter(({ id, name }) => matchesAllWords(typed, id, name));
}

/** Such as "200k tokens · $3 in, $15 out". What the provider does not tell is left out. */
export function describeModel({ contextWindow, inputPrice, outputPrice, tools }: Model): string {
  const dollars = (price: number): string => `$${Number(price.toPrecision(3))}`;
  return [
    tools === false && t('no tools'),
    contextWindow > 0 && t('{size} tokens', { size: formatTokens(contextWindow) }),
    (inputPrice > 0 || outputPrice > 0) &&
      t('{input} in, {output} out', { input: dollars(inputPrice), output: dollars(outputPrice) }),
  ]
    .filter(Boolean)
    .join(' · ');
}
