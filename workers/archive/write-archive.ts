import { createHash } from 'node:crypto';
import { writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { componentOfFile } from '../../server/backup/components.shared.ts';
import { entryNames, FORMAT_VERSION, type Manifest } from '../../server/backup/manifest.shared.ts';
import { beginStep, type Meter } from '../../server/backup/meter.shared.ts';
import { internalError, messageOf, systemCodeOf } from '../../server/platform/errors.shared.ts';
import { freeing } from '../../server/platform/files/freeing.shared.ts';
import { type ArchiveKeys, decrypt, deriveKeys, encrypt, openEnvelope } from './cipher.ts';
import { listFiles, sizeOf, storedFilesOf } from './data-files.ts';
import { withRoom } from './room.ts';
import { copyDatabase, examineDatabase } from './snapshot.ts';
import { type Entry, packEntries, readEntries, textEntry } from './tar.ts';

interface ArchiveRequest {
  about: Omit<Manifest, 'format' | 'migrations' | 'sizeBytes'>;
  dataDir: string;
  databaseFile: string;
  /** A free path for the copy of the database. */
  snapshotFile: string;
  /** The settings and files that keys are kept in. They go in as `keys`, or not at all. */
  keyPlaces: { settings: string[]; files: string[] };
  keys: Record<string, unknown>;
  master: string;
  passphrase: string;
  file: string;
  reserveBytes: { data: number; destination: number };
  meter: Meter;
}

/**
 * Writes an archive, then reads all of it back. Stored files that are gone or have changed on the
 * disk do not stop it, since the rest is still worth having: they are counted.
 */
export async function writeArchive(request: ArchiveRequest) {
  const { about, file, meter } = request;
  const { entries, digests, missingFiles } = await gather(request);
  const totalBytes = sumOf(entries);
  const keys = deriveKeys(request.passphrase);

  const count = beginStep(meter, 'Writing the backup', totalBytes);
  async function* counted(chunks: AsyncIterable<Uint8Array>) {
    for await (const chunk of chunks) yield (count(chunk.length), chunk);
  }
  const room = { folder: dirname(file), reserveBytes: request.reserveBytes.destination };
  await withRoom(room, totalBytes, () => {
    const encrypted = encrypt(keys, counted(packEntries(entries, new Date(about.createdAt))));
    return writeFile(file, freeing(encrypted), { flag: 'wx', mode: 0o600, flush: true });
  }).catch((cause: unknown) => {
    if (!/^E[A-Z]+$/.test(systemCodeOf(cause) ?? '')) throw cause;
    throw internalError('backup_not_written', `The backup failed: ${messageOf(cause)}.`);
  });

  const changedFiles = await verify(file, keys, entries, digests, meter);
  return { sizeBytes: sizeOf(file) ?? 0, damagedFiles: missingFiles + changedFiles };
}

const sumOf = (entries: Entry[]) => entries.reduce((sum, { sizeBytes }) => sum + sizeBytes, 0);

async function gather(request: ArchiveRequest) {
  const { about, dataDir, snapshotFile, keyPlaces } = request;
  const hasDatabase = about.components.includes('db');
  const entries = [
    textEntry(entryNames.master, `${request.master}\n`),
    ...Object.entries(request.keys).map(([name, keys]) =>
      textEntry(`${entryNames.keysFolder}${name}.json`, JSON.stringify(keys, null, 2)),
    ),
  ];
  const migrations = hasDatabase ? await takeSnapshot(request) : [];
  if (hasDatabase) {
    const sizeBytes = sizeOf(snapshotFile) ?? 0;
    entries.push({ name: entryNames.database, file: snapshotFile, sizeBytes });
  }

  // The store is read by its rows, so what arrives after the snapshot stays out.
  const stored = storedFilesOf(hasDatabase ? snapshotFile : request.databaseFile);
  const digests = new Map<string, string>();
  let missingFiles = 0;
  for (const path of [...stored.keys(), ...listFiles(dataDir, { skip: 'files' })]) {
    const file = join(dataDir, path);
    const isWanted = about.components.some((component) => component === componentOfFile(path));
    if (!isWanted || keyPlaces.files.includes(file)) continue;
    const [name, sizeBytes, digest] = [
      entryNames.dataFolder + path,
      sizeOf(file),
      stored.get(path),
    ];
    if (sizeBytes === undefined) missingFiles += 1;
    else entries.push({ name, file, sizeBytes });
    if (digest) digests.set(name, digest);
  }

  const manifest = { format: FORMAT_VERSION, ...about, migrations, sizeBytes: sumOf(entries) };
  entries.unshift(textEntry(entryNames.manifest, JSON.stringify(manifest, null, 2)));
  return { entries, digests, missingFiles };
}

async function takeSnapshot(request: ArchiveRequest): Promise<string[]> {
  const { databaseFile: from, snapshotFile: to } = request;
  beginStep(request.meter, 'Copying the database');
  const room = { folder: request.dataDir, reserveBytes: request.reserveBytes.data };
  await withRoom(room, sizeOf(from) ?? 0, () =>
    copyDatabase({ from, to, withoutSettings: request.keyPlaces.settings }),
  );
  const { fault, migrations } = examineDatabase({ file: to });
  if (fault) throw internalError('data_damaged', `The database is damaged (${fault}).`);
  return migrations;
}

/** Returns how many files differ from what they were when Homeport stored them. */
async function verify(
  file: string,
  keys: ArchiveKeys,
  entries: readonly Entry[],
  digests: Map<string, string>,
  meter: Meter,
): Promise<number> {
  const unseen = new Map(entries.map(({ name, sizeBytes }) => [name, sizeBytes]));
  let changedFiles = 0;
  try {
    const envelope = await openEnvelope(file, keys);
    const count = beginStep(meter, 'Reading it back to verify it', envelope.sizeBytes);
    await readEntries(decrypt(envelope, count), async ({ name, size }, content) => {
      const digest = createHash('sha256');
      for await (const chunk of content) digest.update(chunk);
      if (digests.has(name) && digest.digest('hex') !== digests.get(name)) changedFiles += 1;
      if (unseen.get(name) === size) unseen.delete(name);
    });
    if (unseen.size > 0) throw new Error(`${unseen.size} files are not in it`);
  } catch (cause) {
    throw internalError(
      'backup_not_verified',
      `The backup did not read back as it was written, so it was thrown away. The disk that holds ${dirname(file)} may be failing. (${messageOf(cause)})`,
    );
  }
  return changedFiles;
}
