import type { Answer } from '../../app/api/contract.ts';

export type Apk = Answer<'PATCH /api/v1/apks/:id'>;
export type Build = Omit<Answer<'POST /api/v1/apks/inspect'>, 'signature_problem'>;

export const versionName = ({ version_name, version_code }: Build) =>
  version_name?.trim() || String(version_code);

/** Android's versions by API level, from level 1. */
// prettier-ignore
const ANDROID_VERSIONS = [
  '1.0', '1.1', '1.5', '1.6', '2.0', '2.0.1', '2.1', '2.2', '2.3', '2.3.3', '3.0', '3.1', '3.2', '4.0',
  '4.0.3', '4.1', '4.2', '4.3', '4.4', '4.4W', '5', '5.1', '6', '7', '7.1', '8', '8.1', '9', '10', '11',
  '12', '12L', '13', '14', '15', '16',
];

export function androidName(apiLevel: number): string {
  const version = ANDROID_VERSIONS[apiLevel - 1];
  return version ? `Android ${version}` : `API level ${apiLevel}`;
}

export function describeRequirement({ min_sdk, max_sdk }: Pick<Build, 'min_sdk' | 'max_sdk'>) {
  if (max_sdk !== null) return `${androidName(min_sdk ?? 1)} to ${androidName(max_sdk)}`;
  return min_sdk === null ? 'Any Android' : `${androidName(min_sdk)} or later`;
}
