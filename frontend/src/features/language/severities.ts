import CircleX from '@lucide/svelte/icons/circle-x';
import Info from '@lucide/svelte/icons/info';
import TriangleAlert from '@lucide/svelte/icons/triangle-alert';
import { t } from '$lib/i18n';

export const severities = {
  error: { icon: CircleX, color: 'text-danger', name: t('Error') },
  warning: { icon: TriangleAlert, color: 'text-warning', name: t('Warning') },
  info: { icon: Info, color: 'text-accent', name: t('Information') },
};
