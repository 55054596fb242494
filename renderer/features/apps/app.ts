import { groupReleases } from '../../../server/apprepo/apks/releases.shared.ts';
import { DEFAULT_LOCALE } from '../../../server/apprepo/paths.shared.ts';
import type { Answer, Item } from '../../app/api/contract.ts';

export type AppSummary = Item<'GET /api/v1/apps'>;
export type App = Answer<'GET /api/v1/apps/:id'>;

/** For the parts of the page on which an app is managed. */
export interface AppProps {
  app: App & { management: NonNullable<App['management']> };
}

export const linkLabels: Record<keyof App['links'], string> = {
  website: 'Website',
  source_code: 'Source code',
  issue_tracker: 'Issue tracker',
  changelog: 'Changelog',
  translation: 'Help translate',
  donate: 'Donate',
};

export const linkNames = Object.keys(linkLabels) as (keyof App['links'])[];

export const publishedApks = ({ apks }: App) => apks.filter(({ status }) => status === 'published');

/** The published versions, newest first: each is one APK, or one for each kind of processor. */
export function releasesOf(app: App) {
  const versions = publishedApks(app).map((apk) => ({
    apk,
    versionCode: apk.version_code,
    versionName: apk.version_name,
    nativeCode: apk.native_code,
    beta: apk.beta,
  }));
  return groupReleases(versions).map((release) => release.map(({ apk }) => apk));
}

export const suggestedApks = (app: App) =>
  releasesOf(app).find(([newest]) => newest?.version_code === app.suggested_version_code) ?? [];

export function languagesOf({ translations, screenshots, apks }: App): string[] {
  return [
    ...new Set([
      DEFAULT_LOCALE,
      ...Object.keys(translations),
      ...screenshots.map(({ locale }) => locale),
      ...apks.flatMap(({ release_notes }) => Object.keys(release_notes)),
    ]),
  ];
}
