import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { vi } from 'vitest';
import { makeApk, makeSigner } from './apks/make-apk.ts';
import { makeJks } from './apks/make-jks.ts';
import { makePng } from './apks/png.ts';
import { ok } from './client.ts';
import { scratchFolder } from './scratch.ts';

export const MOVE_IN = '/api/v1/admin/repo/move-in';

export function writeFolder(files, folder = scratchFolder()) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content, { mode: 0o600 });
  }
  return folder;
}

/** Two apps, as they lie before `fdroid update`. Notes has an archived version and a beta. */
export async function oldApps() {
  const notes = (versionCode) =>
    makeApk({ packageName: 'org.example.notes', versionCode, icon: true });
  return {
    'metadata/org.example.notes.yml':
      'Categories: [Writing, Homemade]\nLicense: MIT\nLiberapay: notes\nAutoName: Notes\nCurrentVersionCode: 2\n',
    'metadata/org.example.notes/en-US/summary.txt': 'Takes notes\r\n',
    'metadata/org.example.notes/en-US/changelogs/2.txt': 'Faster',
    'metadata/org.example.notes/de/title.txt': '\uFEFFNotizen',
    'metadata/org.example.notes/de/images/phoneScreenshots/1.png': makePng(),
    'archive/org.example.notes_1.apk': await notes(1),
    'repo/org.example.notes_2.apk': await notes(2),
    'repo/org.example.notes_3.apk': await notes(3),
    'metadata/org.example.clock.yml': 'Summary: Tells the time\n',
    'repo/clock.apk': await makeApk({ packageName: 'org.example.clock', label: 'Clock' }),
  };
}

export const oldConfig =
  'repo_name: Our apps\nrepo_url: https://example.org/fdroid/repo\nrepo_keyalias: repo\nkeystore: /elsewhere/keystore.jks\n';

/** An fdroidserver folder, made without it. */
export async function oldFolder(files = {}) {
  return writeFolder({
    'config.yml': `${oldConfig}keystorepass: 012345\n`,
    'keystore.jks': makeJks('012345', [{ alias: 'repo', signer: makeSigner('old repository') }]),
    ...(await oldApps()),
    ...files,
  });
}

export async function moveIn(admin, request) {
  await ok(admin.post(MOVE_IN, request));
  const { report, error } = await vi.waitUntil(async () => {
    const status = await ok(admin.get(MOVE_IN));
    return !status.progress && status;
  }, 30_000);
  if (error) throw new Error(error);
  return report;
}
