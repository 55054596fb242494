import { MalformedError } from '../binary/malformed.ts';
import { type AttributeName, type Attributes, attributesOf } from './manifest-attributes.ts';
import { invalidPackageName, overLimit, splitApk } from './refusals.ts';
import { readElements, type XmlElement } from './resources/binary-xml.ts';
import type { Resolver } from './resources/resolver.ts';
import type { Value } from './resources/value.ts';
import type { ApkManifest, Permission } from './types.ts';

const PACKAGE_NAME = /^[a-z]\w*(\.[a-z]\w*)+$/i;
const MAX_PACKAGE_NAME_LENGTH = 223;
const MAX_DECLARATIONS = 1000;

const permissionTags = ['uses-permission', 'uses-permission-sdk-23', 'uses-permission-sdk-m'];
const wantedTags = new Set([...permissionTags, 'uses-feature', 'uses-sdk', 'application']);

export interface ParsedManifest {
  manifest: ApkManifest;
  icon: Value;
  sandboxVersion: number;
}

export function parseManifest(bytes: Buffer, resolve: Resolver): ParsedManifest {
  const { root, children } = readOutline(bytes);
  const read = (element: XmlElement | undefined) => attributesOf(element, resolve);
  const tagged = (...tags: string[]) => children.filter(({ tag }) => tags.includes(tag)).map(read);
  const top = read(root);
  const sdk = read(children.findLast(({ tag }) => tag === 'uses-sdk'));
  const application = read(children.find(({ tag }) => tag === 'application'));

  if (root.plainText('split') || top.flag('isSplitRequired') || top.text('requiredSplitTypes')) {
    throw splitApk();
  }
  const manifest = {
    packageName: readPackageName(root),
    versionCode: readVersionCode(top),
    versionName: top.raw('versionName') === null ? '' : top.text('versionName'),
    minSdk: sdk.sdkLevel('minSdkVersion'),
    targetSdk: sdk.sdkLevel('targetSdkVersion'),
    maxSdk: sdk.sdkLevel('maxSdkVersion'),
    permissions: readPermissions(tagged(...permissionTags)),
    features: readFeatures(tagged('uses-feature')),
    label: application.text('label'),
    debuggable: application.flag('debuggable') ?? false,
    testOnly: application.flag('testOnly') ?? false,
  };
  const sandboxVersion = top.number('targetSandboxVersion') ?? 1;
  return { manifest, icon: application.raw('icon'), sandboxVersion };
}

/** The root, and those of its own children that describe the app. */
function readOutline(bytes: Buffer) {
  if (/^\s*<\??\w/.test(bytes.toString('utf8', 0, 16))) {
    throw new MalformedError('it is plain text, where Android needs the compiled form');
  }
  const elements = readElements(bytes);
  const root = elements.next().value;
  if (root?.tag !== 'manifest') throw new MalformedError('it has no manifest element');
  const children = elements
    .filter(({ depth, tag }) => depth === 1 && wantedTags.has(tag))
    .take(MAX_DECLARATIONS + 1)
    .toArray();
  if (children.length > MAX_DECLARATIONS) {
    throw overLimit(`over ${MAX_DECLARATIONS} permissions, features and other declarations`);
  }
  return { root, children };
}

function readPackageName(root: XmlElement): string {
  const packageName = root.plainText('package') ?? '';
  if (packageName.length > MAX_PACKAGE_NAME_LENGTH || !PACKAGE_NAME.test(packageName)) {
    throw invalidPackageName(packageName);
  }
  return packageName;
}

function readVersionCode(top: Attributes): number {
  const half = (attribute: AttributeName) => {
    const value = top.raw(attribute) === null ? 0 : top.number(attribute);
    if (value === null) throw new MalformedError(`its ${attribute} is not a number`);
    return value;
  };
  const versionCode = half('versionCodeMajor') * 2 ** 32 + half('versionCode');
  if (!Number.isSafeInteger(versionCode)) throw overLimit('a version code of 2^53 or above');
  return versionCode;
}

function readPermissions(declarations: Attributes[]): Permission[] {
  const permissions = new Map<string, Permission>();
  for (const declaration of declarations) {
    const permission = {
      name: declaration.text('name') ?? '',
      maxSdk: declaration.sdkLevel('maxSdkVersion'),
      sinceSdk23: declaration.tag !== 'uses-permission',
    };
    const key = `${String(permission.sinceSdk23)} ${permission.name}`;
    const earlier = permissions.get(key);
    // Of two declarations the wider is kept, so that the list never understates.
    const isWider = !earlier || (permission.maxSdk ?? Infinity) > (earlier.maxSdk ?? Infinity);
    if (permission.name !== '' && isWider) permissions.set(key, permission);
  }
  return [...permissions.values()];
}

function readFeatures(declarations: Attributes[]): string[] {
  const required = declarations.filter((feature) => feature.flag('required') !== false);
  return [...new Set(required.map((feature) => feature.text('name') ?? ''))].filter(Boolean);
}
