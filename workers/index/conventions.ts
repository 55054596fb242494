// What the two index formats have in common.

import type { Apk } from '../../server/apprepo/apks/tables.ts';
import type { Listing } from '../../server/apprepo/apps/listings.shared.ts';
import { DEFAULT_LOCALE } from '../../server/apprepo/paths.shared.ts';

/** The format's version, as fdroidserver writes it. */
export const INDEX_VERSION = 30000;

/** What fdroidserver assumes of a manifest that names no minimum. */
const ASSUMED_MIN_SDK = 3;

/** Clients refuse `null` in most places, so a value that is absent or empty is left out. */
export function unlessEmpty<Value extends object | string>(value: Value | null | undefined) {
  const isEmpty = !value || (typeof value === 'object' && Object.keys(value).length === 0);
  return isEmpty ? undefined : value;
}

/** Clients render descriptions as HTML, and ours are plain text. */
export function asHtml(text = ''): string {
  return text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');
}

export function textsByLocale({ app }: Listing) {
  return Object.entries({ [DEFAULT_LOCALE]: app, ...app.translations }).map(
    ([locale, { title, summary, description }]) => ({
      locale,
      name: unlessEmpty(title),
      summary: unlessEmpty(summary),
      description: unlessEmpty(asHtml(description)),
    }),
  );
}

export const addedAt = (apk: Apk) => apk.publishedAt ?? apk.createdAt;

export function sdkRangeOf({ minSdk, targetSdk }: Apk) {
  const minSdkVersion = minSdk ?? ASSUMED_MIN_SDK;
  return { minSdkVersion, targetSdkVersion: targetSdk ?? minSdkVersion };
}

export const permissionsOf = (apk: Apk, { sinceSdk23 }: { sinceSdk23: boolean }) =>
  apk.permissions.filter((permission) => permission.sinceSdk23 === sinceSdk23);

export function commonMetadata({ app, categories, published }: Listing) {
  const { links, author } = app;
  return {
    added: app.createdAt,
    lastUpdated: Math.max(...published.map(addedAt)),
    categories: unlessEmpty(categories),
    webSite: unlessEmpty(links.website),
    sourceCode: unlessEmpty(links.source_code),
    issueTracker: unlessEmpty(links.issue_tracker),
    changelog: unlessEmpty(links.changelog),
    translation: unlessEmpty(links.translation),
    authorName: unlessEmpty(author.name),
    authorEmail: unlessEmpty(author.email),
    authorWebSite: unlessEmpty(author.website),
  };
}
