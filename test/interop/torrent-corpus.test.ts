import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { rewriteTorrent } from '../../workers/torrent/rewrite-torrent.ts';
import { ok } from '../support/client.ts';
import { describeNeeding, PYTHON, pythonModule, sharedDir, sharedFile } from '../support/needs.ts';
import { scratchFolder } from '../support/scratch.ts';
import { announce, sendTorrent, startTracker } from '../support/tracker.ts';

const corpus = join(sharedDir, 'corpus/tracker');
const pathOf = (file) => join(corpus, 'torrents', file);
const rewrite = (file, options = {}) => rewriteTorrent({ path: pathOf(file), ...options });

// libtorrent gives this Latin-1 name a repair of its own.
const names = { 'mktorrent-latin1-name.torrent': 'café.bin' };

// Only parses. A session would call the trackers that these torrents came with.
const DESCRIBE_TORRENTS = `
import json, sys, libtorrent
def describe(path):
    info = libtorrent.torrent_info(path)
    files = info.files()
    return {
        'infoHash': str(info.info_hashes().v1),
        'hasV2': info.info_hashes().has_v2(),
        'private': info.priv(),
        'trackers': sorted([tracker.tier, tracker.url] for tracker in info.trackers()),
        'webSeeds': len(info.web_seeds()),
        'sizes': [files.file_size(index) for index in range(files.num_files())
                  if not files.file_flags(index) & files.flag_pad_file],
    }
print(json.dumps([describe(path) for path in sys.argv[1:]]))
`;

describeNeeding([sharedFile('corpus/tracker/expected.json')], 'torrents of many makers', () => {
  const expected = JSON.parse(readFileSync(join(corpus, 'expected.json'), 'utf8'));
  const withV1 = Object.keys(expected).filter((file) => expected[file].infoHash);
  const v2Only = Object.keys(expected).filter((file) => !expected[file].infoHash);

  test('all 30 have expected values', () => {
    expect([withV1.length, v2Only.length]).toEqual([27, 3]);
    expect(readdirSync(join(corpus, 'torrents')).sort()).toEqual(Object.keys(expected).sort());
  });

  test.each(withV1)('%s reads as in libtorrent', async (file) => {
    const torrent = await rewrite(file);
    expect({
      infoHash: torrent.originalInfoHash,
      infoHashV2: torrent.originalInfoHashV2,
      name: torrent.name,
      size: torrent.size,
      fileCount: torrent.fileCount,
      private: !torrent.changes.includes('made_private'),
    }).toEqual({ ...expected[file], name: names[file] ?? expected[file].name });
    expect(torrent.infoHash === torrent.originalInfoHash).toBe(torrent.changes.length === 0);
  });

  test.each(v2Only)('%s is refused with advice', async (file) => {
    await expect(rewrite(file)).rejects.toMatchObject({
      status: 400,
      code: 'torrent_v2_only',
      message: expect.stringContaining('V1 or Hybrid'),
    });
  });

  test.each([
    ['mktorrent-single-private-source.torrent', []],
    ['encoded-over-4gib-private-0.torrent', ['made_private']],
    ['transmission-unordered-info-dict.torrent', ['sorted']],
    ['libtorrent-pad_file.torrent', ['made_private', 'sorted']],
    ['libtorrent-made-hybrid-private.torrent', ['hybrid_to_v1']],
  ])('%s needs the changes %j', async (file, changes) => {
    expect((await rewrite(file)).changes).toEqual(changes);
  });

  test('the same folder has one signature, whichever tool made the torrent', async () => {
    const signatureOf = async (name) => (await rewrite(`${name}.torrent`)).contentSignature;
    const signature = await signatureOf('mktorrent-multi-tiers-webseed');
    expect(await signatureOf('libtorrent-made-hybrid-private')).toBe(signature);
    expect(await signatureOf('libtorrent-made-v1-padded')).toBe(signature);
    expect(await signatureOf('transmission-create-multi-private')).toBe(signature);
    expect(await signatureOf('transmission-create-non-ascii')).not.toBe(signature);
  });

  describeNeeding([pythonModule('libtorrent')], 'in libtorrent', () => {
    test.each([
      ['one URL', 'off', ''],
      ['two URLs and a source', '127.0.0.1:0', 'Hafen Köln'],
    ])('every download with %s has the hash that the API gives', async (_, udp, source) => {
      const { admin, addMember, configure } = await startTracker({
        env: { TRACKER_UDP_BIND: udp },
      });
      await configure({ 'tracker.sourceStamp': source });
      const member = await addMember('maya');
      const { announceUrls } = await ok(member.get('/api/me'));
      const folder = scratchFolder();
      const promised = [];
      for (const file of withV1) {
        const { infoHash, ...taken } = await ok(sendTorrent(admin, readFileSync(pathOf(file))));
        const { infoHash: originalInfoHash, size, fileCount } = expected[file];
        expect(taken).toMatchObject({ originalInfoHash, size, fileCount });
        const path = `/api/torrents/${infoHash}`;
        writeFileSync(join(folder, file), (await member.get(`${path}/download`)).bytes);
        const { items } = await ok(member.get(`${path}/files?limit=200`));
        expect((await announce(member, infoHash)).complete).toBe(1);
        // Some are one torrent in two spellings.
        await ok(admin.delete(path));
        promised.push({
          infoHash,
          hasV2: false,
          private: true,
          trackers: announceUrls.map((url) => [0, url]),
          webSeeds: 0,
          sizes: items.map(({ size }) => size),
        });
      }
      const loaded = execFileSync(PYTHON, ['-c', DESCRIBE_TORRENTS, ...withV1], { cwd: folder });
      expect(JSON.parse(loaded)).toEqual(promised);
    });
  });
});
