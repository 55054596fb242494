import type { Answer } from '../../../app/api/contract.ts';

export type EpisodeList = Answer<'GET /api/v1/admin/works/:id/episodes'>;
export type Episode = EpisodeList['episodes'][number];
export type Season = EpisodeList['seasons'][number];

export interface EpisodeChange {
  episode: Episode;
  /** By field. Null empties one. */
  to: Record<string, unknown>;
}

/** The locks that make these changes. A value that the source has anyway needs none. */
export function lockChanges(changes: EpisodeChange[]) {
  const each = changes.flatMap(({ episode, to }) => {
    const served: Record<string, unknown> = episode;
    const unlocked: Record<string, unknown> = episode.unlocked ?? episode;
    return Object.entries(to)
      .filter(([field, value]) => value !== (served[field] ?? null))
      .map(([field, value]) => ({
        address: { episodeKey: episode.key, field },
        value,
        isSourceValue: value === (unlocked[field] ?? null),
      }));
  });
  return {
    set: each.flatMap(({ address, value, isSourceValue }) =>
      isSourceValue ? [] : { ...address, value },
    ),
    lift: each.flatMap(({ address, isSourceValue }) => (isSourceValue ? address : [])),
  };
}
