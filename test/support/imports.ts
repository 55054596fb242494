import { zipSync } from 'fflate';
import { expect } from 'vitest';
import { ok } from './client.ts';
import { startWithSources } from './sources.ts';

/** A ZIP file of texts or bytes, by path. */
export const zipOf = (files) =>
  zipSync(
    Object.fromEntries(
      Object.entries(files).map(([path, content]) => [path, Buffer.from(content)]),
    ),
  );

/** A Homeport with sources, whose `preview` uploads to `route`. */
export async function startImporting(route) {
  const homeport = await startWithSources();
  const { admin } = homeport;
  const pathOf = ({ id }) => `/api/v1/admin/locks/imports/${id}`;
  async function ended(answer) {
    let run = await ok(answer);
    const read = async () => (run = await ok(admin.get(pathOf(run)))).state;
    await expect.poll(read, { timeout: 20_000 }).toMatch(/ed$/);
    return run;
  }
  return {
    ...homeport,
    preview: (bytes, fields = {}) => ended(admin.upload(route, bytes, fields)),
    apply: (run, body = {}) => ended(admin.post(`${pathOf(run)}/apply`, body)),
    faultsOf: ({ items }) =>
      items.flatMap(({ faults }) => faults.map(({ where, message }) => `${where}: ${message}`)),
  };
}
