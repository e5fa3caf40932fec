import type { Catalog } from '$lib/i18n';

export const parts = Object.values(import.meta.glob<Catalog>('./*.json', { eager: true, import: 'default' }));
export const goParts = Object.values(
  import.meta.glob<Catalog>('./go/*.json', { eager: true, import: 'default' }),
);
