import type { FolderApk, FolderApp, LocaleFiles } from '../../../workers/fdroid/types.ts';
import { type AppDetails, appTexts, MAX_LOCALES, releaseNote } from '../apps/fields.ts';
import { fitted, importListing } from '../listing-files/import.ts';
import { asPlainText } from '../listing-files/plain-text.ts';
import { itemsOf, textOf } from '../listing-files/yaml-values.shared.ts';
import { DEFAULT_LOCALE } from '../paths.shared.ts';

export interface PlannedApk extends FolderApk {
  beta: boolean;
  releaseNotes: Record<string, string>;
}

/** An app of the folder, in Homeport's terms. */
export interface PlannedApp {
  packageName: string;
  /** An empty title is to be taken from the APK. */
  details: AppDetails & { title: string; categories: string[] };
  addedAt: number | null;
  allowedSigners: string[];
  apks: PlannedApk[];
  icon: string | undefined;
  screenshots: { locale: string; path: string }[];
  leftBehind: string[];
}

type Locale = [tag: string, files: LocaleFiles];

/** Clients fall back to plain English where there is no American, so that is the app's own. */
function localesOf({ locales }: FolderApp, leftBehind: string[]): Locale[] {
  const own = DEFAULT_LOCALE in locales ? DEFAULT_LOCALE : 'en';
  const all = Object.entries(locales)
    .map(([tag, files]): Locale => [tag === own ? DEFAULT_LOCALE : tag, files])
    .sort(([a], [b]) => Number(b === DEFAULT_LOCALE) - Number(a === DEFAULT_LOCALE));
  const surplus = all.splice(MAX_LOCALES).map(([tag]) => tag);
  if (surplus.length > 0) {
    leftBehind.push(`There is no room for the languages ${surplus.join(', ')}.`);
  }
  return all;
}

function textsOf(
  [tag, { title = '', summary = '', description = '' }]: Locale,
  leftBehind: string[],
) {
  const { shape } = appTexts;
  return {
    title: fitted(shape.title, `The title in ${tag}`, title, leftBehind),
    summary: fitted(shape.summary, `The summary in ${tag}`, summary, leftBehind),
    description: fitted(
      shape.description,
      `The description in ${tag}`,
      asPlainText(description),
      leftBehind,
    ),
  };
}

/** As in fdroidserver, versions above `CurrentVersionCode` are for those who want betas. */
function planApks({ apks, fields }: FolderApp, locales: Locale[], leftBehind: string[]) {
  const ceiling = Number(textOf(fields.currentversioncode)) || Infinity;
  const current = apks.find(({ versionCode }) => versionCode <= ceiling)?.versionCode;
  return apks.map((apk) => {
    const { versionCode } = apk;
    const notes = locales.flatMap(([tag, { changelogs }]) => {
      const text = changelogs[versionCode] ?? (versionCode === current ? changelogs.default : '');
      const name = `The changelog of ${versionCode} in ${tag}`;
      return text?.trim() ? [[tag, fitted(releaseNote, name, text, leftBehind)] as const] : [];
    });
    return { ...apk, beta: versionCode > ceiling, releaseNotes: Object.fromEntries(notes) };
  });
}

/** fdroidserver can mark one version alone, where Homeport marks the whole app. */
function versionMarksOf({ fields: { builds }, apks }: FolderApp): string[] {
  return (Array.isArray(builds) ? builds : []).flatMap((build) => {
    if (typeof build !== 'object' || !build || Array.isArray(build)) return [];
    const [code, marks] = [Number(textOf(build.versionCode)), itemsOf(build.antifeatures)];
    if (marks.length === 0 || !apks.some(({ versionCode }) => versionCode === code)) return [];
    return `Homeport has anti-features only for a whole app, so version ${code} loses its own: ${marks.join(', ')}.`;
  });
}

export function planApp(app: FolderApp): PlannedApp {
  const { packageName, fields, addedAt, obstacle } = app;
  const { warnings, ...listing } = importListing(fields);
  const leftBehind = [...warnings, ...versionMarksOf(app), ...app.leftBehind];
  const locales = localesOf(app, leftBehind);
  const { [DEFAULT_LOCALE]: own, ...translations } = Object.fromEntries(
    locales
      .map((locale) => [locale[0], textsOf(locale, leftBehind)] as const)
      .filter(([, texts]) => Object.values(texts).some(Boolean)),
  );
  const apks = obstacle ? [] : planApks(app, locales, leftBehind);
  if (fields.repo) {
    leftBehind.push('Homeport does not build from source, so its recipes stay behind.');
  }
  return {
    packageName,
    details: {
      ...listing,
      title: (!fields.name && own?.title) || listing.title,
      summary: listing.summary || own?.summary,
      description: listing.description || own?.description,
      translations,
    },
    addedAt,
    allowedSigners: itemsOf(fields.allowedapksigningkeys).map((key) => key.toLowerCase()),
    apks,
    icon: locales.find(([, { icon }]) => icon)?.[1].icon,
    screenshots: locales.flatMap(([locale, files]) =>
      files.screenshots.map((path) => ({ locale, path })),
    ),
    leftBehind: obstacle ? [obstacle] : leftBehind,
  };
}
