import { createHash } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { MB_BYTES } from '../../../server/platform/units.shared.ts';
import { torrentEnvelope } from '../../../server/tracker/releases/envelope.shared.ts';
import { listTorrentFiles } from '../../../workers/torrent/list-files.ts';
import { rewriteTorrent } from '../../../workers/torrent/rewrite-torrent.ts';
import { mutationsOf } from '../../support/apks/mutations.ts';
import { forAll } from '../../support/properties.ts';
import { suiteFolder } from '../../support/scratch.ts';
import { bencode, infoHashOf, makeInfo, makeTorrent } from '../../support/torrents.ts';

const folder = suiteFolder();
const path = join(folder, 'upload.torrent');
const outputPath = join(folder, 'info');

function rewrite(bytes, options = {}) {
  writeFileSync(path, bytes);
  return rewriteTorrent({ path, outputPath, ...options });
}

const list = (options = {}) =>
  listTorrentFiles({ path: outputPath, offset: 0, limit: 9, ...options });
const file = (name, size = 10, fields = {}) => ({ path: name.split('|'), size, ...fields });
const folderOf = (...files) => makeTorrent({ name: 'album', files });
const withInfo = (extraInfo) => makeTorrent({ name: 'song', extraInfo });
const album = { name: 'album', files: [file('cd 1|one.flac', 20_000), file('cover.png', 500)] };

describe('rewriting', () => {
  test('a private, sorted torrent keeps its bytes, whatever follows it', async () => {
    const info = bencode(makeInfo(album));
    expect(await rewrite(Buffer.concat([makeTorrent(album), Buffer.from('\r\n')]))).toEqual({
      infoHash: infoHashOf(album),
      originalInfoHash: infoHashOf(album),
      originalInfoHashV2: null,
      name: 'album',
      size: 20_500,
      fileCount: 2,
      pieceLength: 16_384,
      contentSignature: createHash('sha256')
        .update('cd 1/one.flac\u000020000\ncover.png\u0000500\n')
        .digest('hex'),
      encoding: null,
      changes: [],
      infoBytes: info.length,
    });
    expect(readFileSync(outputPath)).toEqual(info);
  });

  test('a public, unsorted hybrid gets every change once, and keeps unknown keys', async () => {
    const kept = { 'x-large': 2n ** 63n - 1n, 'x-binary': Buffer.from([0xff, 0]) };
    const extraInfo = { ...kept, 'meta version': 2, 'file tree': {}, source: 'elsewhere' };
    const info = makeInfo({ ...album, private: false, extraInfo });
    const raw = bencode(info, { sorted: false });
    const wanted = { ...album, extraInfo: { ...kept, source: 'Köln' } };

    expect(await rewrite(bencode({ info }, { sorted: false }), { source: 'Köln' })).toMatchObject({
      changes: ['made_private', 'sorted', 'hybrid_to_v1', 'source_stamped'],
      infoHash: infoHashOf(wanted),
      originalInfoHash: createHash('sha1').update(raw).digest('hex'),
      originalInfoHashV2: createHash('sha256').update(raw).digest('hex'),
    });
    expect((await rewrite(makeTorrent(wanted), { source: 'Köln' })).changes).toEqual([]);
  });

  test('the signature ignores order, padding, empty files and the name of the folder', async () => {
    const signatureOf = async (...files) => (await rewrite(folderOf(...files))).contentSignature;
    const { contentSignature } = await rewrite(makeTorrent({ ...album, name: 'other' }));
    const [song, cover] = album.files;
    const padding = file('.pad|9', 9, { attr: 'p' });
    expect(await signatureOf(cover, padding, song, file('empty', 0))).toBe(contentSignature);
    expect(await signatureOf(song, file('cover.png', 501))).not.toBe(contentSignature);
  });

  test('the files are listed a page at a time, without padding', async () => {
    const padding = [{ size: 5, attr: 'p' }, file('_____padding_file_0_')];
    await rewrite(folderOf(file('a', 1), ...padding, file('b||c', 2), file('..d', 3)));
    expect(await list({ offset: 1, limit: 1 })).toEqual({
      items: [{ path: 'b/c', size: 2 }],
      total: 3,
    });
    await rewrite(makeTorrent({ name: 'song', size: 7 }));
    expect(await list()).toEqual({ items: [{ path: 'song', size: 7 }], total: 1 });
  });

  test.each([
    ['GBK', 'd7cac1cf', '资料'],
    ['windows-1251', 'eceef0e5', 'море'],
    ['UTF-8', '636166e9', 'café'],
    ['no-such-thing', '636166e9', 'café'],
    ['GBK', '63616665cc81', 'café'],
    [undefined, '610a62', 'a b'],
  ])('a name in %s, %s, reads as %s', async (encoding, hex, name) => {
    const info = makeInfo({ name: Buffer.from(hex, 'hex') });
    const torrent = await rewrite(bencode({ encoding, info }));
    expect(torrent).toMatchObject({ name, encoding: encoding ?? null });
    expect((await list({ encoding: torrent.encoding })).items[0].path).toBe(name);
  });

  test('a download has its URLs in one tier, and nothing else of the upload', () => {
    const info = makeInfo(album);
    const download = (announceUrls, encoding) => {
      const { before, after } = torrentEnvelope({ announceUrls, encoding });
      return Buffer.concat([before, bencode(info), after]);
    };
    const urls = ['http://köln.invalid/announce/k', 'udp://a.invalid:1/announce/k'];
    expect(download([urls[0]], null)).toEqual(bencode({ announce: urls[0], info }));
    expect(download(urls, 'GBK')).toEqual(
      bencode({ announce: urls[0], 'announce-list': [urls], encoding: 'GBK', info }),
    );
  });
});

describe('refusing', () => {
  const link = { attr: 'l', 'symlink path': ['..', 'up'] };

  test.each([
    ['an empty file', '', 'not_torrent', 'empty'],
    ['a web page', '\uFEFF\n<!doctype html>', 'not_torrent', 'web page'],
    ['a magnet link', 'magnet:?xt=urn:btih:00', 'not_torrent', 'magnet'],
    ['a text', 'do not open', 'not_torrent', 'not a torrent'],
    ['a text that starts like one', 'dear reader', 'not_torrent', 'not a torrent'],
    ['a resume file', bencode({ 'file-format': 'resume' }), 'not_torrent', 'resume'],
    ['half a torrent', makeTorrent(album).subarray(0, 99), 'truncated', 'cut short'],
    ['no name', withInfo({ name: undefined }), 'damaged', 'no name'],
    ['a nameless file', folderOf(file('|.')), 'damaged', 'no name'],
    ['a negative size', withInfo({ length: -1 }), 'damaged', 'size'],
    ['a file that is a folder', withInfo({ files: [] }), 'damaged', 'both'],
    ['a path of numbers', folderOf({ path: [1], size: 1 }), 'damaged', '"path"'],
    ['no files', folderOf(), 'no_content', '0 bytes'],
    ['a step up', folderOf(file('a|..|..|b')), 'unsafe_path', '"a/../../b"'],
    ['a step up inside a step', folderOf(file('a/../../b')), 'unsafe_path', 'a/../../b'],
    ['a step up on Windows', folderOf(file('.. \\b')), 'unsafe_path', '.. \\b'],
    ['an absolute path', folderOf(file('/etc/hosts')), 'unsafe_path', '/etc/hosts'],
    ['a drive', folderOf(file('C:|b')), 'unsafe_path', 'C:/b'],
    ['a name that steps up', withInfo({ name: '..', 'name.utf-8': 'a' }), 'unsafe_path', '..'],
    ['a twin that steps up', folderOf(file('..', 1, { 'path.utf-8': ['a'] })), 'unsafe_path', '..'],
    ['a link that steps up', folderOf(file('a'), file('b', 0, link)), 'unsafe_path', '../up'],
    ['a path listed twice', folderOf(file('a|b'), file('a/b')), 'repeated_path', 'a/b'],
    ['too few pieces', withInfo({ length: 16_385 }), 'wrong_pieces', '1 where it needs 2'],
    ['too many pieces', withInfo({ pieces: 'x'.repeat(40) }), 'wrong_pieces', '2 where it needs 1'],
    ['part of a hash', withInfo({ pieces: 'x'.repeat(21) }), 'wrong_pieces', 'incomplete'],
    ['empty pieces', withInfo({ 'piece length': 0 }), 'wrong_pieces', '1 byte'],
    ['v2 alone', bencode({ info: { 'file tree': {}, 'meta version': 2 } }), 'v2_only', 'Hybrid'],
  ])('%s', async (_, bytes, code, words) => {
    const unwritten = join(folder, 'unwritten');
    await expect(rewrite(bytes, { outputPath: unwritten })).rejects.toMatchObject({
      status: 400,
      code: `torrent_${code}`,
      message: expect.stringContaining(words),
    });
    expect(existsSync(unwritten)).toBe(false);
  });

  const expectTooMuch = (bytes, code) =>
    expect(rewrite(bytes)).rejects.toMatchObject({ status: 413, code });

  test('20 MB pass, and one byte more does not', async () => {
    const ofSize = (size) => Buffer.concat([makeTorrent(album)], size);
    expect((await rewrite(ofSize(20 * MB_BYTES))).name).toBe('album');
    await expectTooMuch(ofSize(20 * MB_BYTES + 1), 'torrent_too_large');
  });

  test('200,000 files pass, and one more does not', async () => {
    const files = Array.from({ length: 200_001 }, (_, index) => file(String(index), 1));
    await expectTooMuch(makeTorrent({ name: 'many', files }), 'torrent_too_many_files');
    const { fileCount } = await rewrite(makeTorrent({ name: 'many', files: files.slice(1) }));
    expect(fileCount).toBe(200_000);
  });

  test('a size or a path beyond what clients open', async () => {
    await expectTooMuch(withInfo({ length: 2n ** 63n - 1n }), 'torrent_over_limit');
    await expectTooMuch(folderOf(file('a'.repeat(4097))), 'torrent_over_limit');
  });

  test('a mutated torrent is refused, or stored in a form that needs no more change', () =>
    forAll(mutationsOf(makeTorrent({ ...album, private: false })), 600, async (bytes) => {
      const first = await rewrite(bytes).catch((error) => {
        expect(error).toMatchObject({ name: 'HomeportError' });
      });
      if (!first) return;
      expect((await list()).total).toBe(first.fileCount);
      const stored = Buffer.concat([
        Buffer.from('d4:info'),
        readFileSync(outputPath),
        Buffer.from('e'),
      ]);
      expect(await rewrite(stored)).toMatchObject({ infoHash: first.infoHash, changes: [] });
    }));
});
