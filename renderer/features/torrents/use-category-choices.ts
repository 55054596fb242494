import { useRead } from '../../app/api/use-read.ts';
import { flatten } from './category-tree.ts';

/** Every category, for a select. */
export const useCategoryChoices = () =>
  flatten(useRead('GET /api/categories').data?.items ?? []).map(({ id, path }) => ({
    value: String(id),
    label: path,
  }));
