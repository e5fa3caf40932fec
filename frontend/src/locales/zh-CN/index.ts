import type { Catalog } from '$lib/i18n';

export const parts = Object.values(import.meta.glob<Catalog>('./*.json', { eager: true, import: 'default' }));
