import { GB_BYTES } from '../../../server/platform/units.shared.ts';
import type { Answer, Body } from '../../app/api/contract.ts';
import type { flatten } from '../torrents/category-tree.ts';

export type Rules = Answer<'GET /api/admin/upload-rules'>;
export type Category = ReturnType<typeof flatten>[number];

/** A number field holds text while it is empty, or ends in a point or a zero. */
type Typed = number | string;

const inGb = (bytes: number | null): Typed =>
  bytes === null ? '' : Number((bytes / GB_BYTES).toPrecision(6));

/** The rules as the form holds them, with a place for the pattern of each category. */
export function draftOf(rules: Rules, categories: Category[]) {
  const patterns = new Map(rules.categoryPatterns.map((own) => [own.categoryId, own.pattern]));
  const places = categories.map(({ id }) => ({ categoryId: id, pattern: patterns.get(id) ?? '' }));
  return {
    ...rules,
    descriptionMinLength: rules.descriptionMinLength as Typed,
    maxTorrentSize: inGb(rules.maxTorrentSize),
    titleBlocklist: rules.titleBlocklist ?? '',
    // By position but not a list, so that a refusal of one pattern is shown at its own field.
    categoryPatterns: Object.fromEntries(places.entries()),
  };
}

export type Draft = ReturnType<typeof draftOf>;

export function bodyOf(draft: Draft, saved: Rules): Body<'PUT /api/admin/upload-rules'> {
  const gb = draft.maxTorrentSize;
  const typedBytes = gb === '' ? null : Math.round(Number(gb) * GB_BYTES);
  return {
    ...draft,
    descriptionMinLength: Number(draft.descriptionMinLength),
    // A limit that a script set to the byte is not rounded by saving another rule.
    maxTorrentSize: gb === inGb(saved.maxTorrentSize) ? saved.maxTorrentSize : typedBytes,
    categoryPatterns: Object.values(draft.categoryPatterns),
  };
}
