import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { attempt } from '../support/apks/tools.ts';
import { ok } from '../support/client.ts';
import { startSetUp } from '../support/homeport.ts';
import { describeNeeding, program, sharedDir, sharedFile } from '../support/needs.ts';
import { upload } from '../support/repository.ts';
import { scratchFolder } from '../support/scratch.ts';

const CORPUS = 'corpus/apprepo/metadata';

describeNeeding([sharedFile(CORPUS), program('fdroid')], "fdroidserver's metadata", () => {
  test('all its samples import, and it reads what we export of them', async () => {
    const { admin } = await startSetUp();
    const folder = scratchFolder();
    mkdirSync(join(folder, 'metadata'));
    const imported = {};
    for (const name of readdirSync(join(sharedDir, CORPUS))) {
      const packageName = name.replace(/\.yml$/, '');
      const yaml = readFileSync(join(sharedDir, CORPUS, name));
      const details = await ok(admin.post('/api/v1/apps/import-metadata', yaml));
      imported[packageName] = details;

      const { title, summary, description, license, links, author, anti_features } = details;
      const { app_id } = await ok(upload(admin, { packageName, versionName: '1.10' }));
      for (const abi of ['x86', 'arm64-v8a']) {
        await ok(upload(admin, { packageName, versionCode: 2, abis: [abi] }));
      }
      const kept = { title, summary, description, license, links, author, anti_features };
      await ok(admin.patch(`/api/v1/apps/${app_id}`, kept));
      const { bytes } = await admin.get(`/api/v1/apps/${app_id}/metadata.yml`);
      expect(await ok(admin.post('/api/v1/apps/import-metadata', bytes))).toMatchObject(kept);
      writeFileSync(join(folder, 'metadata', name), bytes);
    }

    expect(Object.keys(imported)).toHaveLength(11);
    expect(imported['info.guardianproject.urzip'].categories.slice(2)).toEqual(['1', '2.0']);
    expect(imported['info.guardianproject.checkey'].title).toBe('Checkey the app!');
    expect(await attempt(folder, 'fdroid', 'readmeta')).toMatchObject({ code: 0 });
  });
});
