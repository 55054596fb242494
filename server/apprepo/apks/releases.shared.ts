// A release is one version of an app: a single APK, or one for each ABI.

interface Version {
  versionCode: number;
  versionName: string | null;
  nativeCode: string[];
  beta: boolean;
}

/** Builds of one version for different processors, which no device could confuse. */
export function areSplitByAbi(a: Pick<Version, 'nativeCode'>, b: Pick<Version, 'nativeCode'>) {
  const bothNative = a.nativeCode.length > 0 && b.nativeCode.length > 0;
  return bothNative && !a.nativeCode.some((abi) => b.nativeCode.includes(abi));
}

function belongsTo(release: Version[], apk: Version): boolean {
  if (release.some(({ versionCode }) => versionCode === apk.versionCode)) return true;
  return release.every(
    (member) =>
      Boolean(member.versionName) &&
      member.versionName === apk.versionName &&
      member.beta === apk.beta &&
      areSplitByAbi(member, apk),
  );
}

/** Groups APKs into releases. Both the releases and the APKs in each come newest first. */
export function groupReleases<V extends Version>(apks: readonly V[]): V[][] {
  const releases: V[][] = [];
  const byCode = new Map<number, V[]>();
  const byName = new Map<string | null, V[]>();
  for (const apk of apks.toSorted((a, b) => b.versionCode - a.versionCode)) {
    const candidate = byCode.get(apk.versionCode) ?? byName.get(apk.versionName);
    const release = candidate && belongsTo(candidate, apk) ? candidate : [];
    if (release.length === 0) releases.push(release);
    release.push(apk);
    byCode.set(apk.versionCode, release);
    byName.set(apk.versionName, release);
  }
  return releases;
}

/** The release with the chosen code, or else the newest that is no beta, by its highest code. */
export function suggestedVersionCode(published: readonly Version[], chosenCode: number | null) {
  const chosen = groupReleases(published).find((release) =>
    release.some(({ versionCode }) => versionCode === chosenCode),
  );
  const candidates = chosen ?? published.filter(({ beta }) => !beta);
  return candidates.length > 0 ? Math.max(...candidates.map((apk) => apk.versionCode)) : null;
}

/**
 * Whether clients hold a version back from those who have not asked for betas. Index v2 has no
 * suggested version, so an admin's choice takes effect only by marking all that is newer.
 */
export function isHeldBack({ versionCode, beta }: Version, suggestedCode: number | null): boolean {
  if (suggestedCode === null || versionCode > suggestedCode) return true;
  return beta && versionCode !== suggestedCode;
}

/** The oldest releases beyond `cap`, passing over those with one of the spared codes. */
export function releasesToEvict<V extends Version>(
  published: readonly V[],
  cap: number,
  sparedCodes: readonly (number | null)[],
): V[][] {
  const releases = groupReleases(published);
  if (cap === 0 || releases.length <= cap) return [];
  return releases
    .toReversed()
    .filter((release) => !release.some(({ versionCode }) => sparedCodes.includes(versionCode)))
    .slice(0, releases.length - cap);
}
