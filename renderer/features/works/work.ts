import type { Kind } from '../../../server/metadata/catalogue/terms.shared.ts';
import type { Answer, Item } from '../../app/api/contract.ts';

export type WorkSummary = Item<'GET /api/v1/admin/works'>;
export type Work = Answer<'GET /api/v1/admin/works/:id'>;

export const CATALOGUE_PATH = '/admin/catalogue';
export const workPath = (id: number | string) => `${CATALOGUE_PATH}/${id}`;

export const kindNames: Record<Kind, string> = {
  series: 'Series',
  film: 'Film',
  collection: 'Collection',
};

export const kindAndYear = ({ kind, year }: Pick<WorkSummary, 'kind' | 'year'>) =>
  [kindNames[kind], year].filter(Boolean).join(' · ');
