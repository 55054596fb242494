import { sql } from 'kysely';
import { hasApk, isVisibleTo } from '../../server/apprepo/apps/policy.shared.ts';
import { readSnapshot } from '../../server/platform/database/connect.shared.ts';
import { isOneOf } from '../../server/platform/database/queries.shared.ts';
import type { Db } from '../../server/platform/database/tables.ts';
import { DAY_MS, utcDay } from '../../server/platform/units.shared.ts';

const RANKED = 10;

interface Question {
  userId: number | null;
  now: number;
  /** In days, up to `now`. */
  length: number;
}

export const countApps = (question: Question & { databaseFile: string }) =>
  readSnapshot(question.databaseFile, (db) => count(db, question));

function totalOn(rows: { day: string; total: number }[]) {
  const totals = new Map(rows.map(({ day, total }) => [day, total]));
  return (day: string) => totals.get(day) ?? 0;
}

async function count(db: Db, { userId, now, length }: Question) {
  const days = Array.from({ length }, (_, ago) => utcDay(now - ago * DAY_MS)).reverse();
  const [firstDay = ''] = days;
  const unseenIds = await db
    .selectFrom('apps')
    .select('id')
    .where((eb) => eb.not(eb.and([isVisibleTo(userId), hasApk('published')])))
    .execute()
    .then((apps) => apps.map(({ id }) => id));
  const isUnseen = (column: string) => isOneOf(sql.ref(column), unseenIds);
  const isSeen = (column: string) => sql<boolean>`not ${isUnseen(column)}`;
  const apks = db.selectFrom('apks').where('status', '=', 'published').where(isSeen('appId'));
  const downloads = db
    .selectFrom('appDownloads')
    .select((eb) => eb.fn.sum<number>('downloads').as('total'))
    .where('day', '>=', firstDay);

  const totals = await apks
    .innerJoin('files', 'files.id', 'apks.fileId')
    .select((eb) => [
      eb.fn.count<number>('appId').distinct().as('apps'),
      eb.fn.countAll<number>().as('apks'),
      eb.fn.sum<number | null>('sizeBytes').as('sizeBytes'),
    ])
    .executeTakeFirstOrThrow();
  const downloaded = await db
    .selectFrom('downloadDays')
    .select(['day', 'downloads as total'])
    .where('day', '>=', firstDay)
    .execute();
  const downloadedUnseen = await downloads
    .select('day')
    .where(isUnseen('appId'))
    .groupBy(sql`+day`)
    .execute();
  const published = await apks
    .select(sql<string>`date(published_at / 1000, 'unixepoch')`.as('day'))
    .select((eb) => eb.fn.countAll<number>().as('total'))
    .where('publishedAt', '>=', Date.parse(firstDay))
    .groupBy('day')
    .execute();
  const topApps = await db
    .selectFrom('apps')
    .select([
      'packageName',
      'title',
      downloads.where('appId', '=', sql<number>`apps.id`).as('total'),
    ])
    .where(isSeen('id'))
    .orderBy('total', 'desc')
    .orderBy('title')
    .limit(RANKED)
    .execute();
  const categories = await db
    .selectFrom('categories')
    .innerJoin('appCategories', 'categoryId', 'categories.id')
    .select((eb) => ['id', 'name', eb.fn.countAll<number>().as('apps')])
    .where(isSeen('appId'))
    .groupBy('id')
    .orderBy('apps', 'desc')
    .orderBy('name')
    .execute();

  const [allOn, unseenOn] = [totalOn(downloaded), totalOn(downloadedUnseen)];
  const publishedOn = totalOn(published);
  const byDay = days.map((day) => ({
    day,
    downloads: allOn(day) - unseenOn(day),
    published: publishedOn(day),
  }));
  return {
    apps: totals.apps,
    apks: totals.apks,
    size_bytes: totals.sizeBytes ?? 0,
    downloads: byDay.reduce((sum, day) => sum + day.downloads, 0),
    by_day: byDay,
    top_apps: topApps.flatMap(({ packageName, title, total }) =>
      total === null ? [] : { package_name: packageName, title, downloads: total },
    ),
    by_category: categories,
  };
}
