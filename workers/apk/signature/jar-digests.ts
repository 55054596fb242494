import { hash } from 'node:crypto';
import { attributesIn, type Section } from './jar-manifest.ts';
import { Sdk } from './sdk.ts';

export interface JarDigest {
  algorithm: string;
  value: Buffer;
}

const strongestFirst = ['sha-512', 'sha-384', 'sha-256', 'sha1'];
const spellings = new Set([...strongestFirst, 'sha', 'sha-1', 'md5']);

/**
 * The digests in a section that Android versions from `minSdk` on would check, or none if one of
 * those versions would find nothing. `suffix` is the attribute's name after the algorithm.
 */
export function digestsIn(section: Section, suffix: string, minSdk: number): JarDigest[] {
  const attributes = attributesIn(section);
  const firstOf = (names: string[]) => names.find((each) => attributes.has(each + suffix));
  const chosen = [firstOf(strongestFirst)];
  if (minSdk < Sdk.strongJarDigests) {
    const listed = (attributes.get('digest-algorithms') ?? 'sha sha1').toLowerCase().split(/\s+/);
    const forOldPhones = firstOf(listed.filter((each) => spellings.has(each)));
    if (!forOldPhones) return [];
    chosen.push(forOldPhones);
  }
  return [...new Set(chosen)]
    .filter((spelling) => spelling !== undefined)
    .map((spelling) => ({
      algorithm: spelling === 'sha' ? 'sha1' : spelling.replace('-', ''),
      value: Buffer.from(attributes.get(spelling + suffix) ?? '', 'base64'),
    }));
}

/** False when there is no digest to go by. */
export function matchesAll(digests: JarDigest[], bytes: Buffer): boolean {
  const matches = ({ algorithm, value }: JarDigest) =>
    hash(algorithm, bytes, 'buffer').equals(value);
  return digests.length > 0 && digests.every(matches);
}
