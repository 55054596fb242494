import { hash } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { expect } from 'vitest';
import { verifySignature } from '../../workers/apk/signature/verify-signature.ts';
import { ApkFile } from '../../workers/apk/zip/apk-file.ts';
import { openArchive } from '../../workers/apk/zip/archive.ts';
import { makeApk } from '../support/apks/make-apk.ts';
import { ok } from '../support/client.ts';
import { startCommunity } from '../support/community.ts';
import { storedFiles } from '../support/homeport.ts';
import { fetchIndexV2, REPO } from '../support/repository.ts';
import { scratchFolder } from '../support/scratch.ts';
import { announce, onto, sendTorrent } from '../support/tracker.ts';

/** The fingerprint of the key whose signature on `entry.jar` holds. */
async function signerOfIndex(client) {
  const path = join(scratchFolder(), 'entry.jar');
  writeFileSync(path, (await client.get(`${REPO}/entry.jar`)).bytes);
  const file = new ApkFile(path);
  const platforms = { minSdk: 23, targetSdk: 23, sandboxVersion: 1 };
  const verdict = await verifySignature(openArchive(file), platforms).finally(() => file.close());
  expect(verdict).toMatchObject({ status: 'verified' });
  return verdict.signer.sha256;
}

/** A stopped site with something of each service, and what is needed to call it again. */
export async function prepareSite() {
  const site = await startCommunity({ clock: { now: Date.now } });
  const { admin, maya, give, configure } = site;
  await give(maya, 1_000_000);
  await configure({ 'pool.enabled': true, 'pool.target': 1_000_000 });
  await ok(admin.upload('/api/v1/apks/upload', await makeApk()));
  await ok(
    admin.post('/api/admin/shop/items', {
      name: 'I',
      cost: 1,
      type: 'upload_credit',
      payload: { bytes: 7 },
    }),
  );
  await ok(admin.post('/api/forum/categories', { name: 'Talk' }));
  await ok(maya.post('/api/forum/topics', { categoryId: 1, title: 'T', content: 'C' }));
  await ok(admin.post('/api/v1/admin/works', { kind: 'series', title: 'Harbour' }));
  await announce(site.noor, site.hash, { event: 'started' });
  const indexSigner = await signerOfIndex(admin);
  await site.stop();
  // A fixed address, since a new port at each start would be reason enough for a new index.
  const env = {
    HOMEPORT_DATA_DIR: site.dataDir,
    PUBLIC_REPO_URL: 'https://apps.example.org',
    RATE_LIMITS: 'off',
  };
  return { ...site, env, indexSigner };
}

const exists = (rows) => `select exists (select 1 from ${rows})`;

/**
 * Eight kinds of write. Each takes a number that it has not had before, throws unless it was
 * acknowledged, and gives a query that is true from then on.
 */
export function writesTo(server, site) {
  const [admin, maya, noor] = [site.admin, site.maya, site.noor].map((client) =>
    onto(server, client),
  );
  return {
    async apk(number) {
      const apk = await makeApk({
        packageName: `org.example.app${number % 20}`,
        versionCode: number,
        icon: true,
      });
      const { sha256 } = await ok(admin.upload('/api/v1/apks/upload', apk));
      return exists(
        `apks join files on files.id = file_id where sha256 = '${sha256}' and status = 'published'`,
      );
    },
    async torrent(number) {
      const { infoHash } = await ok(sendTorrent(admin, `Tide.${number}`));
      return exists(`torrents where info_hash = '${infoHash}' and position is not null`);
    },
    async announce(number) {
      const { failure } = await announce(noor, site.hash, {
        event: 'completed',
        uploaded: number * 1000,
      });
      if (failure) throw new Error(`Refused: ${failure}`);
      return exists(`peers where user_id = ${site.noor.id} and uploaded >= ${number * 1000}`);
    },
    async purchase() {
      const { purchase } = await ok(maya.post('/api/shop/buy', { item_id: 1 }));
      return exists(`shop_purchases where id = ${purchase.id}`);
    },
    async request(number) {
      await ok(maya.post('/api/requests', { title: `R${number}`, categoryId: 'other', reward: 2 }));
      return exists(`upload_requests where title = 'R${number}'`);
    },
    async post(number) {
      await ok(noor.post('/api/forum/posts', { topicId: 1, content: `P${number}` }));
      return exists(`forum_posts where content = 'P${number}'`);
    },
    async lock(number) {
      const { id } = await ok(
        admin.post('/api/v1/admin/works', { kind: 'series', title: `W${number}` }),
      );
      await ok(
        admin.put(`/api/v1/admin/works/${id}/locks`, { field: 'overview', value: `L${number}` }),
      );
      return exists(`work_locks where work_id = ${id}`);
    },
    async key(number) {
      const { id } = await ok(admin.post('/api/v1/me/api-keys', { name: `K${number}` }));
      await ok(admin.delete(`/api/v1/me/api-keys/${id}`));
      return exists(
        `audit_entries where action = 'api_key.revoked' and target_name like '%K${number}%'`,
      );
    },
  };
}

const invariants = {
  'SQLite is whole': `select integrity_check = 'ok' from pragma_integrity_check`,
  'no row dangles': `select count(*) = 0 from pragma_foreign_key_check`,
  'bytes add up': `select not exists (select 1 from tracker_members as member
    where uploaded != bonus_uploaded + (select total(uploaded) from transfers where user_id = member.user_id))`,
  'reported bytes were booked once': `select (select total(raw_uploaded) from transfers)
    = (select total(uploaded) from peers)`,
  'balances equal their ledgers': `select not exists (select 1 from tracker_members as member
    where bonus_points != (select total(amount) from point_entries where user_id = member.user_id))`,
  'spent points bought something': `select (select -total(amount) from point_entries where amount < 0)
    = (select total(cost) from shop_purchases) + (select total(reward) from upload_requests)`,
  'purchases were delivered': `select (select total(bonus_uploaded) from tracker_members)
    = 7 * (select count(*) from shop_purchases)`,
};

/** For a server that has just started, and is being asked nothing else. */
export async function expectWhole(server, site, acknowledged, dataDir = site.dataDir) {
  const sqlite = new Sqlite(join(dataDir, 'homeport.db'), { readonly: true });
  try {
    const isTrue = (query) => sqlite.prepare(query).pluck().get() === 1;
    expect(Object.keys(invariants).filter((name) => !isTrue(invariants[name]))).toEqual([]);
    expect(acknowledged.filter((query) => !isTrue(query))).toEqual([]);

    const files = sqlite
      .prepare("select 'files/' || path as path, sha256 from files order by 1")
      .all();
    expect(storedFiles(dataDir)).toEqual(files.map(({ path }) => path));
    expect(
      files.filter(
        ({ path, sha256 }) => hash('sha256', readFileSync(join(dataDir, path))) !== sha256,
      ),
    ).toEqual([]);

    const admin = onto(server, site.admin);
    expect(await signerOfIndex(admin)).toBe(site.indexSigner);
    const { packages } = await fetchIndexV2(admin);
    const indexed = Object.values(packages).flatMap(({ versions }) => Object.keys(versions));
    const published = sqlite
      .prepare('select sha256 from apks join files on files.id = file_id')
      .pluck()
      .all();
    expect(indexed.sort()).toEqual(published.sort());
  } finally {
    sqlite.close();
  }
}
