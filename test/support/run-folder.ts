import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** Vitest's global setup: a folder for what several test files share, removed after the run. */
export default function provideRunFolder(project) {
  const folder = mkdtempSync(join(tmpdir(), 'homeport-run-'));
  project.provide('runFolder', folder);
  return () => rmSync(folder, { recursive: true, force: true });
}
