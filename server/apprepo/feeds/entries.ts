import { sql } from 'kysely';
import type { Actor } from '../../platform/actor.ts';
import type { Db } from '../../platform/database/tables.ts';
import { groupReleases } from '../apks/releases.shared.ts';
import { isVisibleTo } from '../apps/policy.shared.ts';
import { DEFAULT_LOCALE } from '../paths.shared.ts';

const MAX_ENTRIES = 100;
/** A version may have an APK for each of this many processors. */
const MAX_ABIS = 7;

export interface Entry {
  /** Holds no address, so that a move does not make every entry new again. */
  id: string;
  packageName: string;
  title: string;
  text: string;
  publishedAt: number;
}

const selectPublished = (db: Db, { userId }: Actor) =>
  db
    .selectFrom('apps')
    .innerJoin('apks', 'apks.appId', 'apps.id')
    .select(['packageName', 'title', 'summary', 'publishedAt'])
    .$narrowType<{ publishedAt: number }>()
    .where('status', '=', 'published')
    .where(isVisibleTo(userId))
    .orderBy('publishedAt', 'desc')
    .orderBy('apks.id', 'desc');

const isFirstOfApp = sql<boolean>`apks.id = (
  select id from apks where app_id = apps.id and status = 'published'
  order by published_at, id limit 1)`;

export async function newApps(db: Db, actor: Actor): Promise<Entry[]> {
  const apps = await selectPublished(db, actor).where(isFirstOfApp).limit(MAX_ENTRIES).execute();
  return apps.map(({ packageName, title, summary, publishedAt }) => ({
    id: `urn:homeport:app:${packageName}`,
    packageName,
    title,
    text: summary,
    publishedAt,
  }));
}

/** One entry for a version, however many APKs it has. */
export async function newVersions(db: Db, actor: Actor, appId?: number): Promise<Entry[]> {
  const apks = await selectPublished(db, actor)
    .select(['apks.id', 'versionCode', 'versionName', 'nativeCode', 'beta', 'releaseNotes'])
    .$if(appId !== undefined, (query) => query.where('apps.id', '=', appId ?? 0))
    .limit(MAX_ENTRIES * MAX_ABIS)
    .execute();
  return [...Map.groupBy(apks, ({ packageName }) => packageName).values()]
    .flatMap((ofOneApp) => groupReleases(ofOneApp))
    .map((release) => release.reduce((first, apk) => (apk.id < first.id ? apk : first)))
    .sort((a, b) => b.publishedAt - a.publishedAt || b.versionCode - a.versionCode)
    .slice(0, MAX_ENTRIES)
    .map(({ packageName, versionCode, versionName, releaseNotes, ...apk }) => ({
      id: `urn:homeport:app:${packageName}:${versionCode}`,
      packageName,
      title: `${apk.title} ${versionName || versionCode}${apk.beta ? ' (beta)' : ''}`,
      text:
        releaseNotes[DEFAULT_LOCALE] || Object.values(releaseNotes).find(Boolean) || apk.summary,
      publishedAt: apk.publishedAt,
    }));
}
