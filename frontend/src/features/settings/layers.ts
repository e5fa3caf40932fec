import type { Layer, LayerValue, Setting } from '$lib/backend';
import { t } from '$lib/i18n';
import { said } from '$lib/i18n/said';

/** Lowest first. */
export const layerNames: Record<Layer, string> = {
  default: t('layer|Default'),
  user: t('layer|User'),
  project: t('layer|Project'),
  session: t('layer|Session'),
  environment: t('layer|Environment'),
};

/** A layer's name inside a sentence. */
export const layerWord = (layer: Layer): string => layerNames[layer].toLowerCase();

const rank = (layer: Layer): number => Object.keys(layerNames).indexOf(layer);

/** The value that a layer gives, its own or one from below. */
export function valueAt(setting: Setting, layer: Layer): string {
  const counts = (each: LayerValue) => !each.unused || (each.layer === layer && !each.source);
  return setting.values.findLast((each) => rank(each.layer) <= rank(layer) && counts(each))?.value ?? '';
}

/** Whether the layer stores a value that can be reset. One with a source, such as a file, is not ours to remove. */
export function isStoredIn(setting: Setting, layer: Layer): boolean {
  return setting.values.some((each) => each.layer === layer && !each.source);
}

/** Whether the layer's own value belongs to another profile, address or model than the one in force. */
export function isUnusedIn(setting: Setting, layer: Layer): boolean {
  return setting.values.some((each) => each.layer === layer && !each.source && each.unused);
}

/** The value of a higher layer that is used instead of this layer's. */
export function overrideOf(setting: Setting, layer: Layer): LayerValue | undefined {
  return setting.values.findLast((each) => rank(each.layer) > rank(layer) && !each.unused);
}

/** Such as "Overridden by TRANSOM_MODEL: gpt". A secret's value is left out. */
export function describeOverride(setting: Setting, { layer, source, value }: LayerValue): string {
  const origin = source ? said(source) : t('the {layer} layer', { layer: layerWord(layer) });
  return setting.kind === 'secret' || value === ''
    ? t('Overridden by {origin}', { origin })
    : t('Overridden by {origin}: {value}', { origin, value });
}
