import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, onTestFinished } from 'vitest';

const makeFolder = () => mkdtempSync(join(tmpdir(), 'homeport-test-'));
const removeFolder = (folder) => rmSync(folder, { recursive: true, force: true, maxRetries: 3 });

/** An empty folder that lasts until the running test ends. */
export function scratchFolder() {
  const folder = makeFolder();
  onTestFinished(() => removeFolder(folder));
  return folder;
}

/** An empty folder that lasts until the enclosing suite ends. */
export function suiteFolder() {
  const folder = makeFolder();
  afterAll(() => removeFolder(folder));
  return folder;
}
