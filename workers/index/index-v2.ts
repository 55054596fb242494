import { isHeldBack } from '../../server/apprepo/apks/releases.shared.ts';
import type { Apk } from '../../server/apprepo/apks/tables.ts';
import { antiFeatures } from '../../server/apprepo/apps/anti-features.shared.ts';
import type { Listing } from '../../server/apprepo/apps/listings.shared.ts';
import {
  appIconPath,
  DEFAULT_LOCALE,
  repoIconPath,
  screenshotPath,
} from '../../server/apprepo/paths.shared.ts';
import type { StoredFile } from '../../server/platform/files/store.ts';
import type { IndexContent } from './catalogue.ts';
import {
  addedAt,
  asHtml,
  commonMetadata,
  permissionsOf,
  sdkRangeOf,
  textsByLocale,
  unlessEmpty,
} from './conventions.ts';

const BETA_CHANNEL = 'Beta';

const fileAt = (name: string, { sha256, sizeBytes }: StoredFile) => ({
  name,
  sha256,
  size: sizeBytes,
});

/** A map from locale to text, without the empty texts; nothing if all are. */
const localized = (texts: Record<string, string | undefined>) =>
  unlessEmpty(Object.fromEntries(Object.entries(texts).filter(([, text]) => text)));

const inEnglish = (text: string) => localized({ [DEFAULT_LOCALE]: text });

export function indexV2(content: IndexContent) {
  const packages = content.listings.map((listing) => {
    const versions = listing.published.map(
      (apk) => [apk.sha256, describeVersion(listing, apk)] as const,
    );
    const described = { metadata: describeApp(listing), versions: Object.fromEntries(versions) };
    return [listing.app.packageName, described] as const;
  });
  return { repo: describeRepo(content), packages: Object.fromEntries(packages) };
}

function describeRepo({ repo, timestamp, listings, categories }: IndexContent) {
  const usedCategories = new Set(listings.flatMap((listing) => listing.categories));
  const usedAntiFeatures = new Set(listings.flatMap(({ app }) => app.antiFeatures));
  return {
    address: repo.address,
    timestamp,
    name: inEnglish(repo.name),
    description: inEnglish(asHtml(repo.description)),
    icon: { [DEFAULT_LOCALE]: fileAt(repoIconPath(repo.icon), repo.icon) },
    categories: Object.fromEntries(
      categories
        .filter(({ id }) => usedCategories.has(id))
        .map(({ id, name, nameFr, description, descriptionFr }) => [
          id,
          {
            name: localized({ [DEFAULT_LOCALE]: name, fr: nameFr }),
            description: localized({ [DEFAULT_LOCALE]: description, fr: descriptionFr }),
          },
        ]),
    ),
    antiFeatures: Object.fromEntries(
      [...usedAntiFeatures].map((id) => {
        const { name, description } = antiFeatures[id];
        return [id, { name: inEnglish(name), description: inEnglish(description) }];
      }),
    ),
    releaseChannels: {
      [BETA_CHANNEL]: {
        name: inEnglish('Beta'),
        description: inEnglish('Versions still on trial.'),
      },
    },
  };
}

function describeApp(listing: Listing) {
  const { app, icon, published, suggestedCode } = listing;
  const texts = textsByLocale(listing);
  const textOf = (field: 'name' | 'summary' | 'description') =>
    localized(Object.fromEntries(texts.map((text) => [text.locale, text[field]])));
  const screenshots = [...Map.groupBy(listing.screenshots, ({ locale }) => locale)].map(
    ([locale, shots]) =>
      [locale, shots.map((shot) => fileAt(screenshotPath(app.packageName, shot), shot))] as const,
  );
  const offered =
    published.find(({ versionCode }) => versionCode === suggestedCode) ?? published[0];

  return {
    ...commonMetadata(listing),
    name: textOf('name'),
    summary: textOf('summary'),
    description: textOf('description'),
    license: unlessEmpty(app.license),
    donate: app.links.donate ? [app.links.donate] : undefined,
    // The oldest certificate, which is the one that the official client knows an app by.
    preferredSigner: offered?.lineage[0],
    icon: icon ? { [DEFAULT_LOCALE]: fileAt(appIconPath(app.packageName, icon), icon) } : undefined,
    screenshots: screenshots.length > 0 ? { phone: Object.fromEntries(screenshots) } : undefined,
  };
}

function describeVersion({ app, suggestedCode }: Listing, apk: Apk) {
  const permissions = (sinceSdk23: boolean) =>
    unlessEmpty(
      permissionsOf(apk, { sinceSdk23 }).map(({ name, maxSdk }) => ({
        name,
        maxSdkVersion: maxSdk ?? undefined,
      })),
    );
  return {
    added: addedAt(apk),
    file: fileAt(`/${apk.fileName}`, apk),
    manifest: {
      versionName: apk.versionName ?? '',
      versionCode: apk.versionCode,
      usesSdk: sdkRangeOf(apk),
      maxSdkVersion: apk.maxSdk ?? undefined,
      signer: { sha256: apk.lineage },
      usesPermission: permissions(false),
      usesPermissionSdk23: permissions(true),
      nativecode: unlessEmpty(apk.nativeCode),
      features: unlessEmpty(apk.features.map((name) => ({ name }))),
    },
    releaseChannels: isHeldBack(apk, suggestedCode) ? [BETA_CHANNEL] : undefined,
    antiFeatures: unlessEmpty(Object.fromEntries(app.antiFeatures.map((id) => [id, {}]))),
    whatsNew: localized(apk.releaseNotes),
  };
}
