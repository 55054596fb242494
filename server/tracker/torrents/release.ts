import type { Context } from '../../platform/context.ts';
import { parseReleaseName } from '../releases/release-name.shared.ts';
import { wordsOf } from '../../platform/database/full-text.shared.ts';
import type { ExternalIds, ReleaseColumns } from './tables.ts';

/** What a title says by itself. */
export function readRelease(title: string): ReleaseColumns {
  const { seasons, episodes, airDate, complete, year, ...name } = parseReleaseName(title);
  const isSeries = complete || airDate !== null || seasons.length + episodes.length > 0;
  const words = wordsOf(name.title).join('') || name.title;
  const [season, lastSeason] = rangeOf(seasons);
  const [episode, lastEpisode] = rangeOf(episodes);
  return {
    workKey: [isSeries ? 'series' : 'single', words, year ?? ''].join(':'),
    workTitle: name.title,
    year,
    season,
    lastSeason,
    episode,
    lastEpisode,
    airDate,
    integral: complete || seasons.length > 1,
    resolution: name.resolution,
    source: name.source,
    codec: name.codec,
    releaseGroup: name.group,
    revision: name.revision,
  };
}

const rangeOf = (numbers: number[]) =>
  numbers.length === 0
    ? ([null, null] as const)
    : ([Math.min(...numbers), Math.max(...numbers)] as const);

/** The same, where a shared id joins works of different names, and a different one parts namesakes. */
export async function placeRelease(
  { db }: Context,
  torrent: ExternalIds & { title: string; infoHash: string },
): Promise<ReleaseColumns> {
  const release = readRelease(torrent.title);
  const ids = (['titledbId', 'seriesdbId', 'filmdbId'] as const).flatMap((column) => {
    const id = torrent[column];
    return id === null ? [] : [{ column, id }];
  });
  const others = db
    .selectFrom('torrents')
    .select('workKey')
    .where('infoHash', '!=', torrent.infoHash)
    .where('deletedAt', 'is', null)
    .where('status', '!=', 'rejected')
    .limit(1);

  // TMDB and TVDB each number films and series apart, so one id can be both.
  const kind = release.workKey.slice(0, release.workKey.indexOf(':'));
  for (const { column, id } of ids) {
    const sibling = await others
      .where(column, '=', id)
      .where('workKey', 'like', `${kind}:%`)
      .executeTakeFirst();
    if (sibling) return { ...release, ...sibling };
  }
  for (const { column, id } of ids) {
    const namesake = await others
      .where('workKey', '=', release.workKey)
      .where(column, '!=', id)
      .executeTakeFirst();
    if (namesake) return { ...release, workKey: `${release.workKey}:${id}` };
  }
  return release;
}
