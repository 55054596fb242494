import type { Apk } from '../../server/apprepo/apks/tables.ts';
import type { Listing } from '../../server/apprepo/apps/listings.shared.ts';
import { DEFAULT_LOCALE, pictureName } from '../../server/apprepo/paths.shared.ts';
import type { IndexContent } from './catalogue.ts';
import {
  addedAt,
  asHtml,
  commonMetadata,
  INDEX_VERSION,
  permissionsOf,
  sdkRangeOf,
  textsByLocale,
  unlessEmpty,
} from './conventions.ts';

/** The official client reads these four keys in this order, as a stream. */
export function indexV1({ repo, timestamp, listings }: IndexContent) {
  return {
    repo: {
      timestamp,
      version: INDEX_VERSION,
      name: repo.name,
      icon: pictureName(repo.icon),
      address: repo.address,
      description: asHtml(repo.description),
    },
    requests: { install: [], uninstall: [] },
    apps: listings.map(describeApp),
    packages: Object.fromEntries(
      listings.map(({ app: { packageName }, published }) => [
        packageName,
        published.map((apk) => describeApk(packageName, apk)),
      ]),
    ),
  };
}

function describeApp(listing: Listing) {
  const { app, published, suggestedCode } = listing;
  const suggested = published.find(({ versionCode }) => versionCode === suggestedCode);
  // This format has no beta flag. With nothing but betas, a code below them all holds them back.
  const belowAll = Math.min(...published.map(({ versionCode }) => versionCode)) - 1;
  return {
    packageName: app.packageName,
    license: app.license || 'Unknown',
    suggestedVersionCode: String(suggestedCode ?? belowAll),
    suggestedVersionName: unlessEmpty(suggested?.versionName),
    ...commonMetadata(listing),
    antiFeatures: unlessEmpty(app.antiFeatures),
    donate: unlessEmpty(app.links.donate),
    // A name or summary outside `localized` would override every translation.
    localized: localize(listing, suggested ?? published[0]),
  };
}

function localize(listing: Listing, current: Apk | undefined) {
  const localized: Record<string, object> = {};
  const add = (locale: string, fields: object) => {
    localized[locale] = { ...localized[locale], ...fields };
  };

  for (const { locale, ...texts } of textsByLocale(listing)) add(locale, texts);
  if (listing.icon) add(DEFAULT_LOCALE, { icon: pictureName(listing.icon) });
  for (const [locale, notes] of Object.entries(current?.releaseNotes ?? {})) {
    if (notes) add(locale, { whatsNew: notes });
  }
  for (const [locale, shots] of Map.groupBy(listing.screenshots, (shot) => shot.locale)) {
    add(locale, { phoneScreenshots: shots.map(pictureName) });
  }
  return localized;
}

function describeApk(packageName: string, apk: Apk) {
  const permissionPairs = (sinceSdk23: boolean) =>
    unlessEmpty(permissionsOf(apk, { sinceSdk23 }).map(({ name, maxSdk }) => [name, maxSdk]));
  return {
    packageName,
    apkName: apk.fileName,
    hash: apk.sha256,
    hashType: 'sha256',
    size: apk.sizeBytes,
    versionName: apk.versionName ?? '',
    versionCode: apk.versionCode,
    added: addedAt(apk),
    ...sdkRangeOf(apk),
    maxSdkVersion: apk.maxSdk ?? undefined,
    signer: apk.signer,
    sig: apk.legacySig,
    nativecode: unlessEmpty(apk.nativeCode),
    features: unlessEmpty(apk.features),
    'uses-permission': permissionPairs(false),
    'uses-permission-sdk-23': permissionPairs(true),
  };
}
