import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { Readable } from 'node:stream';
import { element, writeBinaryXml } from '../../../server/demo/apk-writer/binary-xml.ts';
import { concat, lengthPrefixed, u32, u8 } from '../../../server/demo/apk-writer/bytes.ts';
import { reference } from '../../../server/demo/apk-writer/chunks.ts';
import {
  resourceId,
  tableFormats,
  writeResourceTable,
} from '../../../server/demo/apk-writer/resource-table.ts';
import { algorithms, signWith } from '../../../server/demo/apk-writer/signing-block.ts';
import { writeZip } from '../../../server/demo/apk-writer/zip.ts';
import { plainAnnounceIn } from '../../../server/platform/network/first-packet.ts';
import { AddressBook } from '../../../server/tracker/announce/core/addresses.ts';
import * as http from '../../../server/tracker/announce/http/query.ts';
import * as udp from '../../../server/tracker/announce/udp/packets.ts';
import { inspectApk } from '../../../workers/apk/inspect-apk.ts';
import { parseManifest } from '../../../workers/apk/manifest.ts';
import { openResolver } from '../../../workers/apk/resources/resolver.ts';
import { verifyBlockSchemes } from '../../../workers/apk/signature/block-schemes.ts';
import { digestsIn, matchesAll } from '../../../workers/apk/signature/jar-digests.ts';
import { readJarManifest } from '../../../workers/apk/signature/jar-manifest.ts';
import { verifyLineage } from '../../../workers/apk/signature/lineage.ts';
import { Sdk } from '../../../workers/apk/signature/sdk.ts';
import { ApkFile } from '../../../workers/apk/zip/apk-file.ts';
import { openArchive } from '../../../workers/apk/zip/archive.ts';
import { deriveKeys, encrypt, openEnvelope } from '../../../workers/archive/cipher.ts';
import { readJks } from '../../../workers/keystore/jks.ts';
import { childrenOf, der, derOid, derSequence, readDer, Tag } from '../../../workers/pki/der.ts';
import { Oid } from '../../../workers/pki/oids.ts';
import { rewriteTorrent } from '../../../workers/torrent/rewrite-torrent.ts';
import { section } from '../../support/apks/jar-signature.ts';
import { ICON_ID, LABEL_ID, makeApk, makeSigner } from '../../support/apks/make-apk.ts';
import { makeJks, withJksChecksum } from '../../support/apks/make-jks.ts';
import { lineage } from '../../support/apks/signer-attributes.ts';
import { bencode, makeInfo, makeTorrent } from '../../support/torrents.ts';

const address = new AddressBook().get('192.0.2.1');

function saved(folder, bytes) {
  const path = join(folder, 'input');
  writeFileSync(path, bytes);
  return path;
}

const ecSigner = (name) => makeSigner(name, 'ec');
const list = (...items) => lengthPrefixed(items.map((item) => lengthPrefixed(item)));

/** With a critical key usage, and with BER's open length, which no change of size can spoil. */
function unusualCertificate() {
  const fields = childrenOf(childrenOf(readDer(ecSigner().certificate))[0]);
  const usage = der(Tag.octetString, der(Tag.bitString, u8(7, 0x80)));
  const extension = derSequence(derOid(Oid.keyUsage), der(Tag.boolean, u8(0xff)), usage);
  const open = (...parts) => concat(u8(Tag.sequence, 0x80), ...parts, u8(0, 0));
  const encoded = fields.map((field) => field.encoded);
  return open(open(encoded, der(Tag.context3, derSequence(extension))));
}

const top = { package: 'org.example.app', versionCode: 1, versionCodeMajor: 1, versionName: '1' };
const manifest = element('manifest', top, [
  element('uses-sdk', { minSdkVersion: 21, targetSdkVersion: '34', maxSdkVersion: 'Preview' }),
  element('uses-permission', { name: 'android.permission.INTERNET', maxSdkVersion: 30 }),
  element('uses-permission', { name: 'android.permission.INTERNET' }),
  element('uses-permission-sdk-23', { name: 'android.permission.CAMERA' }),
  element('uses-feature', { name: 'android.hardware.camera', required: false }),
  element('uses-feature', { name: 'android.hardware.wifi' }),
  element('application', { label: reference(LABEL_ID), debuggable: true, testOnly: 'false' }),
]);
const NAME_ID = resourceId('string', 2);
const resources = [
  { id: LABEL_ID, value: reference(NAME_ID) },
  { id: NAME_ID, value: 'Example' },
  { id: NAME_ID, value: 'Beispiel'.repeat(20), language: 'de' },
  { id: NAME_ID, value: reference(LABEL_ID), language: 'en' },
  { id: ICON_ID, value: 'res/mipmap-mdpi/icon.png', density: 160 },
  { id: ICON_ID, value: 7, density: 640 },
];
const sdkRange = u32(Sdk.v2, Sdk.anyLater);
const { ecSha256 } = algorithms;
let backupKeys;

/**
 * Each has inputs to start from, and reads one. It may refuse with a `HomeportError`, or with those
 * `refusals` that its caller turns into one. `words` are what chance would never spell.
 */
export const targets = {
  'binary XML': {
    seeds: () => [false, true].map((utf8) => writeBinaryXml(manifest, { utf8 })),
    read: (bytes) =>
      parseManifest(bytes, (literal) => (typeof literal === 'object' ? [] : [{ literal }])),
    refusals: ['MalformedError'],
  },
  'resource table': {
    seeds: () => tableFormats.map((format) => writeResourceTable(resources, format)),
    read(content, folder) {
      const file = new ApkFile(saved(folder, writeZip([{ name: 'resources.arsc', content }])));
      try {
        const resolve = openResolver(openArchive(file));
        return [LABEL_ID, ICON_ID].map((id) => resolve({ resourceId: id }));
      } finally {
        file.close();
      }
    },
  },
  'signing block, in its APK': {
    seeds: () =>
      Promise.all(
        [
          { extraFiles: { 'lib/x86/a.so': 'deflated '.repeat(9) } },
          { minSdk: 28, schemes: ['v3', 'v3.1'], rotatedFrom: ecSigner('former') },
          { minSdk: 24, schemes: ['v2'], signer: makeSigner('developer', 'dsa') },
          // A newer scheme would notice any change before the v1 signature was read.
          { schemes: ['v1'], targetSdk: 29, signer: ecSigner() },
          { schemes: ['v1'], targetSdk: 29, minSdk: 9 },
        ].map(makeApk),
      ),
    read: (bytes, folder) => inspectApk({ path: saved(folder, bytes) }),
  },
  'signed part of a signing block': {
    seeds: () =>
      [[], [lineage(['first', 'former', 'developer'].map(ecSigner))]].map((attributes) =>
        concat(
          list(concat(u32(ecSha256.id), lengthPrefixed(Buffer.alloc(32)))),
          list(ecSigner().certificate, unusualCertificate()),
          sdkRange,
          list(...attributes),
        ),
      ),
    // It is signed anew, as anyone can with a key of their own, or no input would be read at all.
    read(bytes) {
      const signature = lengthPrefixed(signWith(ecSha256, bytes, ecSigner()));
      const signer = concat(
        lengthPrefixed(bytes),
        sdkRange,
        list(concat(u32(ecSha256.id), signature)),
        lengthPrefixed(ecSigner().publicKey),
      );
      return verifyLineage(
        verifyBlockSchemes({ schemes: new Map([['v3', list(signer)]]) }, Sdk.v3).v3,
      );
    },
    refusals: ['MalformedError', 'SignatureFault'],
  },
  'JAR manifest': {
    seeds: () => [
      concat(
        section('Manifest-Version: 1.0'),
        section(`Name: ${'é'.repeat(60)}`, 'SHA-256-Digest: AA=='),
        section('Name: a', 'SHA1-Digest: AA=='),
        section('Name: b', 'Digest-Algorithms: MD5 SHA', 'MD5-Digest: AA==', 'SHA-Digest: AA=='),
      ),
    ],
    read(bytes) {
      const { main, byEntryName } = readJarManifest(bytes);
      for (const each of [main, ...byEntryName.values()]) {
        for (const minSdk of [1, Sdk.v2]) matchesAll(digestsIn(each, '-digest', minSdk), bytes);
      }
    },
    words: ['\n', '\r', '\r\n ', '\r\n\r\n', ': ', 'Name: a', 'SHA-512', 'SHA-384', 'SHA-1'],
    refusals: ['MalformedError'],
  },
  JKS: {
    // The checksum is made anew, or no input would get past it.
    seeds: () =>
      [[makeSigner()], [ecSigner(), { ...ecSigner(), certificate: unusualCertificate() }]].map(
        (signers) => {
          const entries = signers.map((signer, index) => ({ alias: `key${index}`, signer }));
          return makeJks('secret', entries).subarray(0, -20);
        },
      ),
    read: (bytes) =>
      readJks(withJksChecksum(bytes, 'secret'), 'secret').keys.map((key) => key.unlock('secret')),
    refusals: ['MalformedError'],
  },
  torrent: {
    seeds: () => [
      makeTorrent({ name: 'Tide', extraInfo: { 'file tree': { a: {} }, 'meta version': 2 } }),
      bencode(
        { encoding: 'GBK', info: makeInfo({ name: Buffer.from('b3b1', 'hex'), size: 9 }) },
        { sorted: false },
      ),
      makeTorrent({
        name: 'Tide',
        private: false,
        extraInfo: { 'name.utf-8': 'Tidé', source: 'Other' },
        files: [
          { path: ['a', 'b'], 'path.utf-8': ['a', 'é'], size: 5 },
          { path: ['.pad', '3'], attr: 'p', size: 3 },
          { path: ['c'], size: 1 },
          { path: ['d'], attr: 'l', 'symlink path': ['c'], size: 0 },
        ],
      }),
    ],
    read: (bytes, folder) => rewriteTorrent({ path: saved(folder, bytes), source: 'Harbour' }),
    words: ['de', '0:', '1:.', '2:..', 'i-1e', '6:lengthi1e', '5:filesle', 'l'.repeat(200)],
  },
  'HTTP announce': {
    seeds: () => [
      Buffer.from(
        `GET /announce/abc?info_hash=${'%ff'.repeat(20)}&peer_id=-qB5000-aaaaaaaaaaaa&port=1&uploaded=0&downloaded=0&left=-1&event=started&numwant=9 HTTP/1.1\r\nHost: a\r\nConnection: close\r\n\r\n`,
      ),
    ],
    read(bytes) {
      const url = plainAnnounceIn(bytes) ?? bytes.toString('latin1');
      return http.readAnnounce(url, http.splitQuery(url), address);
    },
    words: ['&', '?', '=', '&port=0&', '&event=stopped&', '?passkey=', 'Content-Length: 1\r\n'],
  },
  'UDP announce': {
    seeds: () => [
      Buffer.concat([
        Buffer.alloc(96),
        Buffer.from('\x1a\x01\x01\x02\x05/anno\x02\x08unce/abc\x00'),
      ]),
    ],
    read: (bytes) => bytes.length >= udp.ANNOUNCE_BYTES && udp.readAnnounce(bytes, address),
  },
  'backup header': {
    seeds: async () => [
      await buffer(encrypt((backupKeys = deriveKeys('secret')), Readable.from([Buffer.alloc(40)]))),
    ],
    read: (bytes, folder) => openEnvelope(saved(folder, bytes), backupKeys),
  },
};
