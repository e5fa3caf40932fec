import { settings } from '$features/settings/settings.svelte';
import type { Command } from '$lib/commands.svelte';
import { t } from '$lib/i18n';

const key = 'evaluator.enabled';
const isOn = (): boolean => settings.value(key) === 'true';

export const toggleEvaluator: Command = {
  id: 'evaluator.toggle',
  title: t('Evaluate Finished Work in This Session'),
  menu: 'Agent',
  group: 'run',
  enabled: () => settings.session !== '',
  checked: isOn,
  run: () => settings.set('session', key, String(!isOn())),
};
