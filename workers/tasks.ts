import { HomeportError } from '../server/platform/errors.shared.ts';

/** Every task. Each is loaded on first use, so a worker pays only for what it is asked to do. */
const tasks = {
  inspectApk: async () => (await import('./apk/inspect-apk.ts')).inspectApk,
  makeSbom: async () => (await import('./sbom/make-sbom.ts')).makeSbom,
  generateKey: async () => (await import('./keystore/generate-key.ts')).generateKey,
  listKeystore: async () => (await import('./keystore/import-key.ts')).listKeystore,
  importKey: async () => (await import('./keystore/import-key.ts')).importKey,
  buildIndexes: async () => (await import('./index/build-indexes.ts')).buildIndexes,
  readYaml: async () => (await import('./fdroid/read-yaml.ts')).readYaml,
  readFdroidFolder: async () => (await import('./fdroid/read-folder.ts')).readFdroidFolder,
  rewriteTorrent: async () => (await import('./torrent/rewrite-torrent.ts')).rewriteTorrent,
  listTorrentFiles: async () => (await import('./torrent/list-files.ts')).listTorrentFiles,
  readNfo: async () => (await import('./torrent/read-nfo.ts')).readNfo,
  testPattern: async () => (await import('./torrent/test-pattern.ts')).testPattern,
  findTorrents: async () => (await import('./search/find-torrents.ts')).findTorrents,
  countFacets: async () => (await import('./search/count-facets.ts')).countFacets,
  groupTorrents: async () => (await import('./search/group-torrents.ts')).groupTorrents,
  makeAuthority: async () => (await import('./pki/issue-certificates.ts')).makeAuthority,
  issueCertificate: async () => (await import('./pki/issue-certificates.ts')).issueCertificate,
  readIdentity: async () => (await import('./pki/read-identity.ts')).readIdentity,
  writeArchive: async () => (await import('./archive/write-archive.ts')).writeArchive,
  unpackArchive: async () => (await import('./archive/unpack-archive.ts')).unpackArchive,
  sealFiles: async () => (await import('./archive/vault.ts')).sealFiles,
  unsealFiles: async () => (await import('./archive/vault.ts')).unsealFiles,
  countApps: async () => (await import('./statistics/count-apps.ts')).countApps,
  runCounts: async () => (await import('./statistics/run-counts.ts')).runCounts,
  copyDatabase: async () => (await import('./archive/snapshot.ts')).copyDatabase,
  examineDatabase: async () => (await import('./archive/snapshot.ts')).examineDatabase,
  compareFiles: async () => (await import('./archive/compare-files.ts')).compareFiles,
  listDataFiles: async () => (await import('./archive/compare-files.ts')).listDataFiles,
  listMissingFiles: async () => (await import('./archive/compare-files.ts')).listMissingFiles,
  findAuditEntries: async () => (await import('./audit/find-entries.ts')).findAuditEntries,
  exportAudit: async () => (await import('./audit/export-audit.ts')).exportAudit,
  readRatings: async () => (await import('./metadata/read-ratings.ts')).readRatings,
  readLocksDocument: async () => (await import('./metadata/read-locks.ts')).readLocksDocument,
  readLibrary: async () => (await import('./metadata/read-library.ts')).readLibrary,
  readNfos: async () => (await import('./metadata/read-nfos.ts')).readNfos,
};

export type TaskName = keyof typeof tasks;
type Task<Name extends TaskName> = Awaited<ReturnType<(typeof tasks)[Name]>>;
export type TaskInput<Name extends TaskName> = Parameters<Task<Name>>[0];
export type TaskOutput<Name extends TaskName> = Awaited<ReturnType<Task<Name>>>;

/** An error loses its class between threads, so one meant for the caller travels as data. */
export type TaskOutcome<Name extends TaskName> =
  | { ok: true; output: TaskOutput<Name> }
  | ({ ok: false } & Pick<HomeportError, 'status' | 'code' | 'message' | 'data'>);

export default async function runTask({ name, input }: { name: TaskName; input: never }) {
  try {
    const task = await tasks[name]();
    return { ok: true, output: await task(input) };
  } catch (error) {
    if (!(error instanceof HomeportError)) throw error;
    const { status, code, message, data } = error;
    return { ok: false, status, code, message, data };
  }
}
