import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createFolderProxy } from '../../docs/examples/folder-proxy.js';
import { makeApk } from './apks/make-apk.ts';
import { serveLocally } from './processes.ts';
import { scratchFolder } from './scratch.ts';

/** The manual's example proxy, on an empty folder. */
export async function startExampleProxy() {
  const folder = scratchFolder();
  const credentials = { secret: 'shared-secret', password: 'open sesame' };
  const { url } = await serveLocally(createFolderProxy({ folder, ...credentials }));
  return {
    ...credentials,
    url,
    async publish(versionCode) {
      const path = join(folder, `org.example.app_${versionCode}.apk`);
      writeFileSync(path, await makeApk({ versionCode }));
    },
  };
}
