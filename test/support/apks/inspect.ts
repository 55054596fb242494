import { randomUUID } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { inspectApk } from '../../../workers/apk/inspect-apk.ts';
import { scratchFolder } from '../scratch.ts';
import { makeApk } from './make-apk.ts';

/** Writes bytes to a file that lasts until the running test ends, and gives its path. */
export function scratchFile(bytes, extension = 'apk') {
  const path = join(scratchFolder(), `${randomUUID()}.${extension}`);
  writeFileSync(path, bytes);
  return path;
}

export const inspectBytes = (bytes) => inspectApk({ path: scratchFile(bytes) });
export const inspectMade = async (options) => inspectBytes(await makeApk(options));
