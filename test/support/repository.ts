import { hash } from 'node:crypto';
import { expect } from 'vitest';
import { makeApk } from './apks/make-apk.ts';
import { ok } from './client.ts';
import { unzip } from './unzip.ts';

export const REPO = '/apprepo/repo';

/** Builds an APK and uploads it by package, which creates its app if need be. */
export async function upload(client, apk = {}, fields = {}) {
  return client.upload('/api/v1/apks/upload', await makeApk(apk), fields);
}

export async function uploadVersions(client, versionCodes, apk = {}) {
  const uploaded = [];
  for (const versionCode of versionCodes) {
    uploaded.push(
      await ok(upload(client, { versionName: `${versionCode}.0`, ...apk, versionCode })),
    );
  }
  return uploaded;
}

export const reindex = (admin) => ok(admin.post('/api/v1/admin/repo/reindex'));

async function readFromJar(client, name, fileName) {
  const { status, bytes } = await client.get(`${REPO}/${name}.jar`);
  expect(status).toBe(200);
  return unzip(bytes)[fileName];
}

const fetchJar = async (client, name) =>
  JSON.parse(await readFromJar(client, name, `${name}.json`));

/** Whether `entry.jar` carries an RSA signer's certificate. */
export const isIndexSignedBy = async (client, { certificate }) =>
  (await readFromJar(client, 'entry', 'META-INF/REPO.RSA')).includes(certificate);

export const fetchEntry = (client) => fetchJar(client, 'entry');
export const fetchIndexV1 = (client) => fetchJar(client, 'index-v1');

/** Fetches a file that an index names, and checks it as a client would. */
export async function fetchNamed(client, { name, sha256, size }) {
  const { status, bytes, body } = await client.get(REPO + name);
  expect({ status, size: bytes.length, sha256: hash('sha256', bytes) }).toEqual({
    status: 200,
    size,
    sha256,
  });
  return body ?? bytes;
}

export const fetchIndexV2 = async (client) => fetchNamed(client, (await fetchEntry(client)).index);

export const packagesSeenBy = async (client) => Object.keys((await fetchIndexV2(client)).packages);

/** An app's versions in index v2, newest first, with `beta` after those that are held back. */
export async function versionsSeenBy(client, packageName = 'org.example.app') {
  const versions = (await fetchIndexV2(client)).packages[packageName]?.versions ?? {};
  return Object.values(versions).map(({ manifest, releaseChannels }) =>
    releaseChannels?.includes('Beta') ? `${manifest.versionCode} beta` : `${manifest.versionCode}`,
  );
}

/** RFC 7386, as a client applies it. */
export function applyMergePatch(target, patch) {
  const isObject = (value) => typeof value === 'object' && value !== null && !Array.isArray(value);
  if (!isObject(patch)) return patch;
  const merged = new Map(Object.entries(isObject(target) ? target : {}));
  for (const [key, value] of Object.entries(patch)) {
    if (value === null) merged.delete(key);
    else merged.set(key, applyMergePatch(merged.get(key), value));
  }
  return Object.fromEntries(merged);
}

/** Puts a new signing key in use, and gives its fingerprint. */
export async function changeKey(admin) {
  const { fingerprint } = await ok(admin.post('/api/v1/admin/repo/keys/generate', {}));
  await ok(admin.post('/api/v1/admin/repo/keys/activate', { fingerprint }));
  return fingerprint;
}
